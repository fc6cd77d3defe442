<?php
// A reference that nothing else holds is a plain value, whether its array was moved or copied.
function set(&$element) { $element = 2; }
$source = [1];
set($source[0]);
$source = array_merge($source, [3]);
$target = [];
array_splice($target, 0, 0, $source);
$target[0] = 'changed';
echo json_encode([$source, $target]), "\n";

$yielded = iterator_to_array((fn() => yield from $source)());
$yielded[0] = 'changed';
echo json_encode([$source, $yielded]), "\n";

$nested = [[1]];
set($nested[1]);
foreach ($nested as &$element);
$nested = array_merge($nested, [3]);
echo array_sum($nested), "\n";
