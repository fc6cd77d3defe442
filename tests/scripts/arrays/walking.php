<?php
// array_walk(), the pointer functions and foreach by reference, while the array changes.
$queue = [1, 2, 3];
array_walk($queue, function (&$value, $key) use (&$queue) {
    if ($key === 0) unset($queue[1]);
    if ($key === 2) $queue[] = 4;
    $value *= 10;
});
echo json_encode($queue), "\n";

$tree = [1, [2, [3]]];
$before = $tree;
array_walk_recursive($tree, fn(&$value, $key, $step) => $value += $step, 5);
echo json_encode([$before, $tree]), "\n";

$list = [0, 1, 2, 3, 4];
foreach ($list as &$item) {
    echo $item, ' ';
    if ($item === 1) array_splice($list, 0, 3, ['x']);
}
unset($item);
echo json_encode($list), "\n";

class Parcel {
    public int $weight = 2;
    protected $label = 'box';
    public string $unset;
}
$parcel = new Parcel;
array_walk($parcel, function ($value, $name) { echo json_encode([$name, $value]), "\n"; });
try {
    array_walk($parcel, function (&$value) { $value = 'heavy'; });
} catch (TypeError $e) {
    echo $e->getMessage(), "\n";
}
echo json_encode([@end($parcel), @prev($parcel), @key($parcel), @prev($parcel), @reset($parcel)]), "\n";
