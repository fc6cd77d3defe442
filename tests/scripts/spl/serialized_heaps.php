<?php
// Heaps come back from serialize() in order, and refuse data of another shape.
set_error_handler(function (int $level, string $message) { echo "[$message] "; });
function show(callable $code): void {
    try {
        echo preg_replace("/\s+/", " ", var_export($code(), true)), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

$heap = new SplMinHeap;
array_map($heap->insert(...), [3, 1, 2]);
$queue = new SplPriorityQueue;
$queue->insert('low', 1);
$queue->insert('high', 9);
$queue->setExtractFlags(SplPriorityQueue::EXTR_BOTH);
foreach ([$heap, $queue] as $original) {
    show(fn() => serialize($original));
    show(fn() => iterator_to_array(unserialize(serialize($original))));
}
show(fn() => $heap->__unserialize([[], ['flags' => 1, 'heap_elements' => []]]));
show(fn() => $queue->__unserialize([[], ['flags' => 1, 'heap_elements' => [['data' => 1]]]]));
show(fn() => $queue->__unserialize([[]]));
