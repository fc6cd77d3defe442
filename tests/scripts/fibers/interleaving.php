<?php
// Fibers stop inside callbacks, magic methods and generators, and go on in another order than they stopped in.
final class Lazy implements JsonSerializable
{
    public function __get($name) { return $name . Fiber::suspend(); }
    public function __toString(): string { return 'text' . Fiber::suspend(); }
    public function jsonSerialize(): mixed { return Fiber::suspend(); }
    public function __serialize(): array { return [Fiber::suspend()]; }
}
function numbers() { yield 1; yield Fiber::suspend(); }
function delegating() { yield from numbers(); }

$lazy = new Lazy;
$shared = range(1, 300);
$works = [
    fn() => $lazy->first,
    fn() => $lazy->second,
    fn() => "a $lazy",
    fn() => json_encode([1, new Lazy]),
    fn() => serialize([new Lazy]),
    fn() => array_sum(array_map(fn($n) => $n == 2 ? Fiber::suspend() : $n, $GLOBALS['shared'])),
    fn() => array_sum(array_filter($GLOBALS['shared'], fn($n) => $n != 2 || Fiber::suspend())),
    fn() => preg_replace_callback('/\d/', fn($m) => $m[0] == 1 ? Fiber::suspend() : "<$m[0]>", 'a1b2'),
    fn() => preg_replace_callback('/\d/', fn($m) => $m[0] == 1 ? Fiber::suspend() : "<$m[0]>", '1cc3d4'),
    fn() => implode(',', iterator_to_array(delegating())),
    function () { $list = [2, 1]; usort($list, fn($a, $b) => Fiber::suspend()); return implode($list); },
    function () { try { intdiv(1, 0); } catch (Error $e) { return Fiber::suspend() . $e->getMessage(); } },
];
foreach ([false, true] as $is_reversed) {
    $fibers = array_map(fn($work) => new Fiber($work), $works);
    foreach ($fibers as $fiber) $fiber->start();
    foreach ($is_reversed ? array_reverse($fibers) : $fibers as $index => $fiber) {
        $fiber->resume($index + 1);
        // No walk that is waiting may see this.
        $longer = $shared;
        for ($i = 0; $i < 400; $i++) $longer[] = 1;
        echo $fiber->getReturn(), "\n";
    }
}
