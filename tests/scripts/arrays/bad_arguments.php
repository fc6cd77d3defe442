<?php
$list = [1];
$cycle = ['self' => 1];
$cycle['self'] = &$cycle;
$calls = [
    fn() => range(1, 2, 0),
    fn() => range(0, INF),
    fn() => range(PHP_INT_MIN, PHP_INT_MAX),
    fn() => range('a', 'b', 5),
    fn() => array_fill(PHP_INT_MAX, 2, 0),
    fn() => array_fill(0, -1, 0),
    fn() => array_pad([], -PHP_INT_MAX, 0),
    fn() => array_slice([1, 2], PHP_INT_MIN, PHP_INT_MIN),
    fn() => array_chunk([], 0),
    fn() => array_combine([1], []),
    fn() => array_rand([1], 2),
    fn() => array_merge([], 1),
    fn() => array_udiff([], 1, 'strcmp'),
    fn() => array_udiff(1, 'no such function'),
    fn() => array_multisort($list, SORT_ASC, SORT_DESC),
    fn() => array_multisort($list, [1, 2]),
    fn() => array_column([['k' => []]], null, 'k'),
    fn() => array_merge_recursive($cycle, $cycle),
    fn() => array_replace_recursive($cycle, $cycle),
    fn() => array_walk_recursive($cycle, 'max'),
    fn() => max([]),
    fn() => current(1),
    fn() => count([], 2),
    fn() => extract([], EXTR_PREFIX_ALL),
];
foreach ($calls as $call) {
    try {
        echo json_encode($call()), "\n";
    } catch (Error $e) {
        echo get_class($e), ': ', $e->getMessage(), "\n";
    }
}
