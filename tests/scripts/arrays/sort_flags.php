<?php
// Every sort with every flag, on input that takes each of the specialised routes and the general one.
error_reporting(E_ALL & ~E_WARNING); // Each comparison of NAN as a string would warn.
mt_srand(11);
$pick = fn(array $pool) => $pool[mt_rand(0, count($pool) - 1)];
$makers = [
    'ints' => fn() => mt_rand(-50, 50),
    'wide ints' => fn() => mt_rand(-9, 9) * 1000000000000000001 + mt_rand(0, 3),
    'floats' => fn() => $pick([0.0, -0.0, INF, -INF, 3, mt_rand(-99, 99) / 8]),
    'words' => fn() => $pick(['', 'shared/long/prefix/', 'Shared/', "a\0"]) . $pick(['a', 'B', '', "\xe9", 'x10', 'x9']),
    'numerals' => fn() => $pick(['10', '9', '1e1', '09', 'abc', ' 9', '9a']),
    'mixed' => fn() => $pick([null, true, false, 0, 1, '1', 'a', 1.5, NAN, '']),
];
$flags = [SORT_REGULAR, SORT_NUMERIC, SORT_STRING, SORT_STRING | SORT_FLAG_CASE, SORT_NATURAL, SORT_NATURAL | SORT_FLAG_CASE];
foreach ($makers as $name => $make) {
    foreach ([9, 200] as $size) {
        $values = array_map($make, range(1, $size));
        unset($values[3]);
        echo "$name $size:";
        foreach ($flags as $flag) {
            $results = [array_unique($values, $flag)];
            foreach (['sort', 'rsort', 'asort', 'arsort', 'ksort', 'krsort'] as $sort) {
                $copy = str_contains($sort, 'k') ? array_fill_keys($values, 1) : $values;
                $sort($copy, $flag);
                $copy[] = 'next';
                $results[] = $copy;
            }
            echo ' ', crc32(serialize($results));
        }
        echo "\n";
    }
}

$volumes = [67, 86, 85, 98, 86, 'last' => 67];
$editions = [2, 1, 6, 2, 6, 7];
array_multisort($volumes, SORT_DESC, $editions, SORT_ASC, SORT_NUMERIC);
echo json_encode([$volumes, $editions]), "\n";
