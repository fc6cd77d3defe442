<?php
// PHP's list goes on from a store below its unset end. A sparse one is a hash, and does not.
function next_key(array $keys, int $unset_count, int $stored, bool $copies): int {
    $list = [];
    foreach ($keys as $key) $list[$key] = 'old';
    foreach (array_slice($keys, -$unset_count) as $key) unset($list[$key]);
    if ($copies) $kept = $list;
    $list[$stored] = 'stored';
    $list[] = 'appended';
    return array_key_last($list);
}

foreach ([false, true] as $copies) {
    echo next_key([5, 9], 1, 6, $copies), ' ';
    echo next_key([0, 4, 7, 8, 9, 11], 1, 10, $copies), ' ';
    echo next_key([2, 7], 1, 4, $copies), ' ';
    echo next_key([0, 2, 4, 6, 8, 10], 2, 7, $copies), ' ';
    echo next_key([0, 1, 2, 3, 4, 12], 1, 6, $copies), ' ';
    echo next_key([0, 1, 2, 3, 12], 1, 6, $copies), ' ';
    echo next_key(range(0, 999), 999, 500, $copies), ' ';
    echo next_key(range(0, 999, 2), 100, 900, $copies), "\n";
}
