<?php
// Each of many live iterators keeps its place when its array is compacted.
for ($i = 0; $i < 2000; $i++) {
    $lists[] = $list = new ArrayObject(['a' => 0, 'b' => 0, 'c' => $i]);
    $iterators[] = $iterator = $list->getIterator();
    $iterator->seek(2);
}
foreach ($lists as $list) {
    unset($list['a'], $list['b']);
    for ($n = 0; $n < 9; $n++) $list["new $n"] = 0;
}
echo array_sum(array_map(fn($iterator) => $iterator->current(), $iterators)), "\n";
