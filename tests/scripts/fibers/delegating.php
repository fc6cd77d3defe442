<?php
// The script ends while a fiber is suspended at the bottom of a chain of older generators.
function level(int $depth) {
    try {
        if ($depth > 0) yield from level($depth - 1);
        yield $depth;
        Fiber::suspend();
    } finally {
        echo "left $depth\n";
    }
}

$generator = level(3);
echo $generator->current(), "\n";
$fiber = new Fiber(fn() => $generator->next());
$fiber->start();
$kept = [$generator, $fiber];
echo "end\n";
