<?php
// Calls, objects, arrays and strings that are half built when something throws.
final class Token
{
    public function __construct(public string $name) {}
    public function __destruct() { echo "free $this->name\n"; }
}
final class Pair
{
    public function __construct($left, $right) {}
    public function __destruct() { echo "free pair\n"; }
    public function with($left, $right) { return $this; }
    public static function of(...$parts) { return count($parts); }
    public function __call($name, $arguments) { return $name; }
}
function fail() { throw new Exception('failed'); }
function take($first, $second, $third = null) { return $first; }
function attempt(string $name, Closure $body) {
    try { $body(str_repeat('x', 5)); } catch (Exception) { echo "$name\n"; }
}

attempt('nested', fn($text) => take(new Token('outer'), take($text . '!', new Token('inner'), fail())));
attempt('built-in', fn($text) => array_merge([new Token('merged')], [$text], fail()));
attempt('constructor', fn($text) => new Pair(new Token('argument'), fail()));
attempt('method', fn($text) => (new Pair(1, 2))->with([$text], fail()));
attempt('magic', fn($text) => (new Pair(1, 2))->{$text . 'y'}([$text], fail()));
attempt('unpacked', fn($text) => Pair::of($text, ...[new Token('spread')], ...fail()));
attempt('named', fn($text) => take([$text], third: new Token('third'), second: fail()));
attempt('closure', fn($text) => (fn($left, $right) => $text)([$text], fail()));
attempt('array', fn($text) => [new Token('element'), $text => [$text, fail()]]);
attempt('string', function ($text) {
    $fail = fail(...);
    return "a $text b {$text} c {$fail()} d";
});
