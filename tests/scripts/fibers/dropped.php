<?php
// A fiber that is dropped while suspended runs its finally blocks, and frees what it holds.
final class Noisy
{
    public function __construct(private string $name) {}
    public function __destruct() { echo "$this->name freed\n"; }
}
function pair($left, $right) {}

$fiber = new Fiber(function () {
    $local = new Noisy('local');
    try {
        try {
            array_map(fn() => pair(new Noisy('argument'), Fiber::suspend()), [1]);
        } catch (Throwable) {
            echo "not caught\n";
        } finally {
            echo "inner finally\n";
        }
    } finally {
        try { Fiber::suspend(); } catch (FiberError $e) { echo $e->getMessage(), "\n"; }
    }
});
$fiber->start();
$fiber = null;

$fiber = new Fiber(function () { try { Fiber::suspend(); } finally { throw new Exception('from finally'); } });
$fiber->start();
try { $fiber = null; } catch (Exception $e) { echo $e->getMessage(), ' ', json_encode($e->getPrevious()), "\n"; }

$fiber = new Fiber(function () { $self = Fiber::getCurrent(); $held = new Noisy('in a cycle'); Fiber::suspend(); });
$fiber->start();
$fiber = null;
echo "collecting\n";
gc_collect_cycles();

$last = new Fiber(function () { try { Fiber::suspend(); } finally { echo "at shutdown\n"; } });
$last->start();
echo "end\n";
