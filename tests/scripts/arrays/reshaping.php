<?php
// Keys, next index and internal pointer of what the functions that cut and join arrays return.
mt_srand(5);
function random_array(): array {
    $array = mt_rand(0, 5) ? range(1, mt_rand(1, 6)) : [];
    if (mt_rand(0, 2) == 0) unset($array[mt_rand(0, 5)]);
    if (mt_rand(0, 3) == 0) $array[['k', 'l', 9][mt_rand(0, 2)]] = [mt_rand(0, 9)];
    if (mt_rand(0, 1)) next($array);
    return $GLOBALS['kept'][] = $array; // PHP merges into a temporary in another way, which shows in the keys.
}
function changed(callable $change): array {
    $array = random_array();
    $result = $change($array);
    return [...describe($array), $result];
}
function describe(array $array): array {
    $pointer = key($array);
    $array[] = 'next';
    return [$array, $pointer];
}
$small = fn() => mt_rand(-7, 7);
$flag = fn() => mt_rand(0, 1) == 1;
$cases = [
    'merge' => fn() => array_merge(random_array(), random_array()),
    'merge three' => fn() => array_merge(random_array(), random_array(), random_array()),
    'merge_recursive' => fn() => array_merge_recursive(random_array(), random_array()),
    'replace' => fn() => array_replace(random_array(), random_array()),
    'replace_recursive' => fn() => array_replace_recursive(random_array(), random_array()),
    'slice' => fn() => array_slice(random_array(), $small(), $flag() ? $small() : null, $flag()),
    'pad' => fn() => array_pad(random_array(), $small(), 0),
    'reverse' => fn() => array_reverse(random_array(), $flag()),
    'values' => fn() => array_values(random_array()),
    'chunk' => fn() => array_chunk(random_array(), mt_rand(1, 4), $flag()),
    'filter' => fn() => array_filter(random_array(), $flag),
    'map' => fn() => array_map(null, random_array(), random_array()),
    'splice' => fn() => changed(fn(&$a) => array_splice($a, $small(), $small(), random_array())),
    'unshift' => fn() => changed(fn(&$a) => array_unshift($a, ...array_values(random_array()))),
    'shift' => fn() => changed(fn(&$a) => array_shift($a)),
    'pop' => fn() => changed(fn(&$a) => array_pop($a)),
    'shuffle' => fn() => changed(fn(&$a) => shuffle($a)),
    'rand' => fn() => changed(fn($a) => $a ? array_rand($a, mt_rand(1, count($a))) : null),
];
foreach ($cases as $name => $case) {
    $results = '';
    for ($round = 0; $round < 80; $round++) $results .= json_encode(describe($case()));
    echo $name, ' ', crc32($results), "\n";
}
