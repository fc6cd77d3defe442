<?php
// Each loop leaves 40 MB of garbage cycles, which must be collected on the way.
ini_set('memory_limit', '32M');

function through_reference(): void
{
    $list = [str_repeat('x', 4000)];
    $list[] = &$list;
}

function through_cast(): void
{
    $object = (object) ['text' => str_repeat('x', 4000)];
    $object->self = $object;
}

foreach (['through_reference', 'through_cast'] as $make_garbage) {
    for ($round = 0; $round < 10000; $round++) {
        $make_garbage();
    }
    echo "$make_garbage: done\n";
}
