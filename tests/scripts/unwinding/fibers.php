<?php
// Fibers that suspend while temporaries are live, and are then resumed, thrown into or dropped.
final class Slow
{
    public array $list { get => [str_repeat('h', 2), Fiber::suspend('hook')]; }
    public function __get($name) { return $name . Fiber::suspend('get'); }
}
function numbers() { try { yield [str_repeat('g', 2), Fiber::suspend('generator')]; } finally { echo "closed\n"; } }

$bodies = [
    fn() => [new stdClass, str_repeat('a', 2) . Fiber::suspend('operand')],
    fn() => array_map(fn($item) => [$item, Fiber::suspend('callback')], [new stdClass]),
    fn() => [new Slow()->missing],
    fn() => new Slow()->list,
    fn() => [...numbers()],
];
foreach ($bodies as $body) {
    foreach (['resume', 'throw', 'drop'] as $end) {
        try {
            $fiber = new Fiber($body);
            echo $fiber->start(), " $end\n";
            if ($end === 'resume') $fiber->resume(str_repeat('r', 2));
            if ($end === 'throw') $fiber->throw(new Exception('thrown'));
            $fiber = null;
        } catch (Exception $e) {
            echo $e->getMessage(), "\n";
        }
    }
}
