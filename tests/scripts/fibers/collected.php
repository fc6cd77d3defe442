<?php
// The destructors that a collection runs inside a fiber get a fiber of their own.
final class Ring
{
    public static array $paused = [];
    public $self;
    public function __construct(private string $name, private string $deed = '') { $this->self = $this; }
    public function __destruct()
    {
        try {
            if ($this->deed === 'wait') self::$paused[] = Fiber::getCurrent();
            if ($this->deed === 'wait' || $this->deed === 'vanish') Fiber::suspend();
            if ($this->deed === 'throw') throw new Exception($this->name);
            if ($this->deed === 'nest') new Fiber(fn() => print "nested\n")->start();
        } finally {
            echo "$this->name done\n";
        }
    }
}
gc_disable();

foreach (['wait', 'vanish', 'throw', 'nest'] as $deed) {
    new Fiber(function () use ($deed) {
        new Ring($deed, $deed);
        try {
            gc_collect_cycles();
        } catch (Exception $e) {
            echo implode(' < ', array_slice(array_column($e->getTrace(), 'function'), 0, 3)), "\n";
        }
        echo "collected\n";
    })->start();
}
array_pop(Ring::$paused)->resume();

// A cycle through a generator that a suspended fiber is running.
function inner() { yield 1; Fiber::suspend(); }
function outer($ring) { try { yield from inner(); } finally { echo "generator closed\n"; } }
$holder = new stdClass;
$generator = outer($holder);
$holder->fiber = new Fiber(function () use ($generator) { $generator->next(); });
$holder->fiber->start();
unset($holder, $generator);
gc_collect_cycles();
echo "end\n";
