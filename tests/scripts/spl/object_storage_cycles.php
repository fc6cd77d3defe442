<?php
// A clone shares its entries with the original, and a collection must leave their counts as they were.
$original = new SplObjectStorage;
$original[new ArrayObject] = 'kept';
$clone = clone $original;
var_dump(gc_collect_cycles());
unset($original);
$filler = [[1, $argc], [2, $argc]];
foreach ($clone as $member) {
    echo $member::class, ' ', $clone[$member], "\n";
}

$cycle = new SplObjectStorage;
var_dump(gc_collect_cycles());
$cycle[$cycle] = 1;
$cycle[new stdClass] = 2;
unset($cycle);
var_dump(gc_collect_cycles());
