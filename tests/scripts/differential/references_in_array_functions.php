<?php
// A reference that only the array holds does not bind the two copies of its element.
$list = [1, 2, 3];
foreach ($list as &$element);
unset($element);
array_splice($list, 0, 1, $list);
echo serialize($list), "\n";

// Totals skip arrays and objects, but not those behind a reference.
$array = [1];
$object = new stdClass;
foreach ([[$array, $object, 2], [&$array, 2], [2, &$object]] as $elements) {
    foreach (['array_sum', 'array_product'] as $total) {
        try {
            var_dump($total($elements));
        } catch (TypeError $e) {
            echo $e->getMessage(), "\n";
        }
    }
}

// Merging many arrays under one key changes none of them.
$shared = ['x' => 1];
$parts = [['k' => ['a' => [1]], 'r' => &$shared], ['k' => ['a' => [2]], 'r' => ['y' => 2]], ['k' => ['a' => 3, 4]]];
echo json_encode([array_merge_recursive(...$parts), array_replace_recursive(...$parts), $parts]), "\n";
