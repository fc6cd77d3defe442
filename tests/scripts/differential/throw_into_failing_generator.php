<?php
// throw() first runs a new generator to its first yield. If that throws, the two exceptions are chained.
function failing() {
    throw new RuntimeException('at the start');
    yield;
}
try {
    failing()->throw(new LogicException('thrown in'));
} catch (Exception $e) {
    echo $e->getMessage(), ', after: ', $e->getPrevious()->getMessage(), "\n";
}
