<?php
// Together the cycles are several times the limit.
ini_set('memory_limit', '32M');
for ($round = 0; $round < 10000; $round++) {
    $node = new stdClass;
    $node->self = $node;
    $node->payload = str_repeat('x', 10000);
}
var_dump(gc_status()['runs'] > 0);
