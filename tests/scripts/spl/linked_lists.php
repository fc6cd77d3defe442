<?php
function filled(SplDoublyLinkedList $list): SplDoublyLinkedList {
    foreach (['a', 'b', 'c', 'd'] as $letter) $list[] = $letter;
    return $list;
}
foreach (range(0, 3) as $mode) {
    $list = filled(new SplDoublyLinkedList);
    $list->setIteratorMode($mode);
    $list->add(1, 'new');
    foreach ($list as $index => $letter) echo "$index=$letter ";
    echo count($list), "\n";
}

$queue = filled(new SplQueue);
foreach ($queue as $letter) {
    echo $letter, ' ';
    if ($letter === 'a') unset($queue[1]);
    if ($letter === 'c') $queue->enqueue('e');
}
echo serialize($queue), "\n";

$stack = filled(new SplStack);
$twin = clone $stack;
echo $stack->pop(), $stack[0], $twin->top(), $twin->bottom(), ' ', $twin->serialize(), "\n";
print_r($stack);
foreach ([fn() => $stack[9], fn() => $stack['x'], fn() => $stack->setIteratorMode(0), fn() => (new SplQueue)->dequeue()] as $call) {
    try {
        $call();
    } catch (Throwable $e) {
        echo get_class($e), ': ', $e->getMessage(), "\n";
    }
}
