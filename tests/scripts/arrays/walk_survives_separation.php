<?php
// A foreach by reference keeps its place when a write gives its variable a copy of the array.
function walk(string $title, array $items, callable $change) {
    echo $title, ':';
    $round = 0;
    foreach ($items as $key => &$item) {
        echo " $key=$item";
        $snapshot = $items;
        $change($items, $round);
        if (++$round > 8) break;
    }
    echo "\n";
}

$holes = ['w' => 0, 'x' => 1, 'y' => 2, 'z' => 3];
unset($holes['w']);
walk('store', $holes, function (&$items) { $items['x'] = 9; });
walk('append', [1, 2], function (&$items, $round) { if ($round < 2) $items[] = $round; });
walk('unset', [1, 2, 3, 4], function (&$items, $round) { unset($items[$round * 2 + 1]); });
walk('twice', [1, 2, 3], function (&$items) { $items[0] = 7; $again = $items; $items[0] = 8; });
walk('only the copy', [1, 2, 3], function (&$items) { $other = $items; $other[] = 4; });
walk('sort', [3, 2, 1], function (&$items) { sort($items); });
walk('splice', [3, 2, 1], function (&$items, $round) { if ($round == 1) array_splice($items, 0, 1); });
walk('unshift', [3, 2, 1], function (&$items, $round) { if ($round == 1) array_unshift($items, 7); });
walk('shift', [3, 2, 1], function (&$items, $round) { if ($round == 1) array_shift($items); });
walk('replace', [3, 2, 1], function (&$items) { $items = array_replace($items, [5]); });
walk('another array', [1, 2], function (&$items, $round) { if ($round == 0) $items = range(7, 8); });

$items = [1, 2, 3];
array_walk($items, function ($item, $key) use (&$items) {
    echo $key;
    $snapshot = $items;
    $items[0] = 0;
});
echo "\n";
