<?php
function attempt(Closure $action) {
    try {
        $action();
        echo "fine\n";
    } catch (Throwable $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}
function pair() {
    yield 1;
    yield 2;
}

$generator = pair();
attempt(fn() => $generator->rewind());
attempt(fn() => $generator->getReturn());
$generator->next();
attempt(fn() => $generator->rewind());
$generator->next();
attempt(fn() => $generator->rewind());
attempt(fn() => [...$generator]);
attempt(function () { foreach (pair() as &$value); });
attempt(fn() => (fn() => yield from 1)()->current());

$own = (function () use (&$own) { yield $own->current(); })();
attempt(fn() => $own->current());
$circular = (fn() => yield from yield)();
attempt(fn() => $circular->send($circular));

function stubborn(bool $delegates) {
    try {
        yield;
    } finally {
        $delegates ? yield from [1] : yield;
    }
}
attempt(fn() => stubborn(false)->current());
attempt(fn() => stubborn(true)->current());

echo "-- a cycle through a variable that only has a name at run time\n";
class Noisy {
    public $generator;
    function __destruct() { echo "destructed\n"; }
}
function keeper($name) {
    $$name = yield;
    yield;
}
$noisy = new Noisy;
$noisy->generator = keeper('kept');
$noisy->generator->send($noisy);
unset($noisy);
gc_collect_cycles();

echo "-- an object that was never constructed is not destructed\n";
(fn() => new Noisy(yield))()->current();
echo "end\n";
