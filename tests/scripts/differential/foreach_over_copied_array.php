<?php
// A loop by reference keeps its place while its array is shared, and when a write separates it.
$list = [1, 2, 3];
foreach ($list as &$item) {
    $item *= 2;
    $snapshots[] = $list;
}
unset($item);
echo json_encode([$list, $snapshots]), "\n";

$list = [1, 2, 3];
$rounds = 0;
foreach ($list as &$item) {
    echo $item;
    if (++$rounds === 1) $kept = $list;
    if ($rounds === 2) $list[] = 9;
}
echo "\n", json_encode($kept), "\n";
