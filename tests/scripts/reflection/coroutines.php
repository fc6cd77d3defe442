<?php
function calls(array $trace) { return implode(' < ', array_column($trace, 'function')); }
function attempt(callable $action) { try { $action(); } catch (Throwable $e) { echo $e->getMessage(), "\n"; } }

final class Source
{
    public function leaf() { yield 1; }
    public function branch()
    {
        yield from $this->leaf();
    }
}
$generator = new Source()->branch();
$reflector = new ReflectionGenerator($generator);
$generator->current();
echo $reflector->getExecutingLine(), ' ', calls($reflector->getTrace()), ' ', $reflector->getThis()::class, "\n";
var_dump($reflector->getExecutingGenerator() === $generator, $reflector->isClosed());
$generator->next();
echo $reflector->getFunction()->name, "\n";
attempt($reflector->getTrace(...));
print_r($generator);

function pause() { Fiber::suspend(); }
function body()
{
    $outer = new ReflectionFiber(Fiber::getCurrent());
    new Fiber(fn() => print $outer->getExecutingLine() . ' ' . calls($outer->getTrace()) . "\n")->start();
    pause();
}
$fiber = new Fiber('body');
$reflector = new ReflectionFiber($fiber);
attempt($reflector->getExecutingLine(...));
$fiber->start();
echo $reflector->getExecutingLine(), ' ', calls($reflector->getTrace()), ' ', $reflector->getCallable(), "\n";
$fiber->resume();
attempt($reflector->getCallable(...));
