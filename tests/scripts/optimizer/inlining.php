<?php
// A small body that is run without a frame behaves as a real call does, whatever it meets.
class Box
{
    public ?int $size = null;
    public int $unset;
    public array $items = ['a' => 1];
    public float $weight = 0.0;
    public $any;
    public function size(): int { return $this->size; }
    public function unset() { return $this->unset; }
    public function item($key) { return $this->items[$key]; }
    public function count(): int { return count($this->items); }
    public function setAny($value): static { $this->any = $value; return $this; }
    public function setWeight($weight) { $this->weight = $weight; }
    public function other(Box $other, bool $pick): static { return $pick ? $other : $this; }
}
class Lazy extends Box
{
    public function __construct() { unset($this->unset, $this->any); }
    public function __get($name) { return 7; }
    public function __set($name, $value) { echo "__set($name) "; }
}
final class Point
{
    public function __construct(public readonly int $x, public ?Point $next = null) {}
}
final class Loud
{
    public function __destruct() { echo 'freed '; }
    public function one() { return 1; }
}
function add(int $left, int $right): int { return $left + $right; }
function quotient($left, $right) { return $left / $right; }
function ignore($first, $second) {}

$box = new Box();
$calls = [
    fn() => $box->size(), fn() => $box->unset(), fn() => (new Lazy())->unset(),
    fn() => $box->item('a'), fn() => $box->item('missing'), fn() => $box->count(),
    fn() => $box->setAny(new Loud())->setAny(1)->any, fn() => (new Lazy())->setAny(1)->count(),
    fn() => [$box->setWeight(2), $box->weight], fn() => $box->setWeight('heavy'),
    fn() => (new Lazy())->other($box, true),
    function () use ($box) { $alias = &$box->any; $box->setAny(5); return $alias; },
    fn() => new Point('3', new Point(4)), fn() => new Point(1, $box), fn() => (new Point(1))->__construct(2),
    fn() => add(1, '2'), fn() => add(PHP_INT_MAX, 1), fn() => add(1), fn() => add(1, 2, 3),
    fn() => quotient(1, 2), fn() => quotient(1, 0), fn() => (new Loud())->one(), fn() => ignore(new Loud(), [new Loud()]),
];
foreach ($calls as $call) {
    for ($round = 0; $round < 3; $round++) {
        try {
            $text = json_encode($call(), JSON_PRESERVE_ZERO_FRACTION);
        } catch (Error $e) {
            $text = "{$e->getMessage()} @{$e->getLine()} in {$e->getTrace()[0]['function']}";
        }
    }
    echo $text, "\n";
}
