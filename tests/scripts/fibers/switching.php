<?php
// Values and exceptions go both ways, and each misuse is a FiberError.
function attempt(callable $work) {
    try { echo json_encode($work()), "\n"; } catch (Throwable $e) { echo get_class($e), ': ', $e->getMessage(), "\n"; }
}
function status(Fiber $f) { return [$f->isStarted(), $f->isSuspended(), $f->isRunning(), $f->isTerminated()]; }

$fiber = new Fiber(function (int $first, int $second = 0) use (&$fiber) {
    attempt(fn() => [status($fiber), Fiber::getCurrent() === $fiber]);
    attempt(fn() => $fiber->resume());
    $sum = $first + $second + Fiber::suspend('one');
    attempt(fn() => Fiber::suspend($sum));
    $inner = new Fiber(fn() => Fiber::suspend(status($fiber)));
    attempt(fn() => $inner->start());
    return $sum;
});
attempt(fn() => status($fiber));
attempt(fn() => $fiber->getReturn());
attempt(fn() => $fiber->start(1, second: 2));
attempt(fn() => $fiber->start());
attempt(fn() => $fiber->getReturn());
attempt(fn() => $fiber->resume(4));
attempt(fn() => $fiber->throw(new DomainException('thrown in')));
attempt(fn() => [status($fiber), $fiber->getReturn(), Fiber::getCurrent()]);
attempt(fn() => Fiber::suspend());

function fail() { throw new RangeException('thrown out'); }
$failing = new Fiber('fail');
try { $failing->start(); } catch (Exception $e) { echo implode(' ', array_column($e->getTrace(), 'function')), "\n"; }
attempt(fn() => $failing->getReturn());

$quiet = new Fiber(function () { @Fiber::suspend(error_reporting() === E_ALL); });
var_dump(@$quiet->start(), error_reporting() === E_ALL);

function depth(int $n) { return $n == 0 ? Fiber::suspend() : 1 + depth($n - 1); }
$deep = new Fiber('depth');
$deep->start(50000);
$deep->resume(0);
echo $deep->getReturn(), "\n";

(new Fiber(function () { try { exit("exit\n"); } finally { echo "not run\n"; } }))->start();
echo "not reached\n";
