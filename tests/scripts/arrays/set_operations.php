<?php
// The array_diff() and array_intersect() families: results, and the pairs that callbacks are asked about.
mt_srand(3);
function random_array(): array {
    $array = [];
    for ($count = mt_rand(0, 7); $count > 0; $count--) {
        $array[[0, 1, 2, 'a', 'b', 'c'][mt_rand(0, 5)]] = [1, '1', 2, 2.5, 'x', null, ''][mt_rand(0, 6)];
    }
    return $array;
}
$asked = '';
$logging = function ($a, $b) use (&$asked) {
    $asked .= json_encode([$a, $b]);
    return strcmp("$a", "$b");
};
$faulty = fn($a, $b) => $a === $b ? 0 : 1;
$forms = ['%s', '%s_key', '%s_assoc', '%s_ukey', '%s_uassoc', 'u%s', 'u%s_assoc', 'u%s_uassoc'];
foreach (['diff', 'intersect'] as $family) {
    foreach ($forms as $form) {
        $function = 'array_' . sprintf($form, $family);
        $asked = $results = '';
        for ($round = 0; $round < 60; $round++) {
            $arrays = array_map('random_array', range(0, $round % 3));
            $callbacks = array_fill(0, substr_count($form, 'u'), $round % 2 ? $logging : $faulty);
            $result = $function(...$arrays, ...$callbacks);
            $result[] = 'next';
            $results .= json_encode($result);
        }
        echo $function, ' ', crc32($results), ' ', crc32($asked), "\n";
    }
}
