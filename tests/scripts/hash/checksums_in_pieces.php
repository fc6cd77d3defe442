<?php
$data = str_repeat('The quick brown fox. ', 200);
$secret = ['secret' => str_repeat('0123456789', 14)];
$cases = [['xxh3', $secret], ['xxh128', $secret]];
foreach (['adler32', 'crc32b', 'fnv132', 'fnv1a32', 'fnv164', 'fnv1a64'] as $name) $cases[] = [$name, []];
foreach (['xxh32', 'xxh64', 'xxh3', 'xxh128'] as $name) array_push($cases, [$name, []], [$name, ['seed' => 7]]);

foreach ($cases as [$name, $options]) {
    $state = hash_init($name, options: $options);
    hash_update($state, '');
    foreach (str_split($data, 333) as $piece) {
        hash_update($state, $piece);
        $state = clone hash_copy($state);
    }
    $sum = hash_final($state);
    echo $name, ' ', $sum, $sum === hash($name, $data, options: $options) ? '' : ' differs', "\n";
}
