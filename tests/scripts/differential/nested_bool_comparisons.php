<?php
// The deprecation is given once, and again after another sort has started.
set_error_handler(function () { echo 'deprecated '; });

$inner_calls = [
    'nothing' => fn($list) => null,
    'sort' => fn($list) => sort($list),
    'usort' => fn($list) => usort($list, fn($a, $b) => $a <=> $b),
    'usort of nothing' => function () { $none = []; uksort($none, 'strcmp'); },
    'array_udiff' => fn($list) => array_udiff($list, [1], fn($a, $b) => $a <=> $b),
    'array_intersect' => fn($list) => array_intersect($list, [1]),
    'array_udiff_assoc' => fn($list) => array_udiff_assoc($list, [1], fn($a, $b) => $a <=> $b),
];
foreach ($inner_calls as $name => $inner) {
    echo "$name: ";
    $list = [3, 2, 1];
    usort($list, function ($a, $b) use ($inner) {
        $inner([2, 1]);
        return $a > $b;
    });
    echo "\n";
}
