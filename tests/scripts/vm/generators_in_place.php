<?php
// A foreach resumes a generator inside its own dispatch loop. Each way of stopping must find its way back.
class Noisy
{
    public function __construct(private string $name, private bool $throws = false) {}
    public function __destruct()
    {
        echo "($this->name dies) ";
        if ($this->throws) throw new Exception("from $this->name");
    }
}

function consume(string $title, iterable $items): void
{
    echo $title, ': ';
    try {
        foreach ($items as $key => $item) echo json_encode($key), '=', is_object($item) ? 'object' : json_encode($item), ' ';
    } catch (Throwable $error) {
        echo $error->getMessage(), ' in ', implode('<', array_column($error->getTrace(), 'function'));
    }
    echo "\n";
}

function keys() { yield 1; yield 'a' => 2; yield 5 => 3; yield 4; yield [1] => 5; yield 1.5 => 6; yield; }
function sent() { for ($i = 0; $i < 3; $i++) $got = yield $got ?? 'nothing'; }
function delegating() { yield 1; yield 2; yield from [3, 4]; yield 5; yield from keys(); yield 6; yield from []; }
function throwing() { $held = new Noisy('held'); yield 1; yield 2; throw new Exception('thrown'); }
function dying() { $held = new Noisy('local', true); yield 1; yield 2; }
function objects() { for ($i = 0; $i < 3; $i++) yield new Noisy("item $i"); }
function nested(int $depth) { foreach ($depth === 0 ? throwing() : nested($depth - 1) as $item) yield $item + 1; }
function reentering() { global $running; yield 1; yield 2; foreach ($running as $item) yield $item; }
function advancing() { global $running; yield 1; yield 2; $running->next(); }

consume('keys', keys());
consume('sent', sent());
consume('delegating', delegating());
consume('throwing', throwing());
consume('dying', dying());
consume('objects', objects());
consume('nested', nested(2));
consume('reentering', $running = reentering());
consume('advancing', $running = advancing());

$shared = (function () { for ($i = 0; $i < 8; $i++) echo (yield $i) ?? '', ' '; })();
foreach ($shared as $item) {
    echo $item, '/', $shared->current();
    if ($item % 3 === 1) $shared->send('sent');
}
echo "\n";

function exiting() { $held = new Noisy('last'); yield 1; yield 2; exit("exits\n"); }
consume('exiting', exiting());
