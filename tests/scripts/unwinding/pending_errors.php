<?php
// Errors that stay pending until their instruction ends: nothing is stored, and nothing more runs.
enum Suit: string
{
    case Hearts = 'H';
}
class Refusing implements ArrayAccess
{
    public function __get($name) { throw new Exception("get $name"); }
    public function __set($name, $value) { throw new Exception("set $name"); }
    public function offsetGet($offset): mixed { throw new Exception("offset $offset"); }
    public function offsetSet($offset, $value): void {}
    public function offsetExists($offset): bool { return true; }
    public function offsetUnset($offset): void {}
}
class Typed
{
    public function __construct(public int $count = 0, public readonly ?Suit $suit = null, public ?Suit $next = null) {}
}
function counted(int $number): int { echo 'ran '; return $number > 0 ? $number : "$number!"; }
function refuse($value) { echo 'called '; throw new Exception("refused $value"); }

$zero = 0;
$typed = new Typed();
$refusing = new Refusing();
$cases = [
    fn(&$result) => $result = 7 % $zero,
    fn(&$result) => $result /= $zero,
    fn(&$result) => $result = intdiv(7, $zero),
    fn(&$result) => $result = match ("x$zero") { 'y' => 1 },
    fn(&$result) => $result = Suit::from("x$zero"),
    fn(&$result) => $result = counted("x$zero"),
    fn(&$result) => $result = counted($zero),
    fn(&$result) => $result = counted(),
    fn(&$result) => $result = str_repeat([$zero], 2),
    fn(&$result) => $result = $zero->method("x$zero"),
    fn(&$result) => $result = json_decode("[$zero,", flags: JSON_THROW_ON_ERROR),
    fn(&$result) => $result = json_encode([$zero, NAN], JSON_THROW_ON_ERROR),
    fn(&$result) => $result = json_decode("[\"x$zero\\q\"]", flags: JSON_THROW_ON_ERROR),
    fn(&$result) => $result = $typed->count = "x$zero",
    fn(&$result) => $result = $typed->count = [$zero],
    fn(&$result) => $result = $typed->count = 1e99,
    fn(&$result) => $result = $typed->suit = "x$zero",
    fn(&$result) => $result = [$typed->next = Suit::Hearts, $typed->next = $refusing],
    fn(&$result) => $result = $refusing->name,
    fn(&$result) => $result = $refusing->name = "x$zero",
    fn(&$result) => $result = $refusing["x$zero"],
    fn(&$result) => $result = call_user_func('refuse', "x$zero"),
    fn(&$result) => $result = array_map(fn($value) => refuse($value), [1, 2]),
    fn(&$result) => $result = array_filter([1, 2], 'refuse'),
    fn(&$result) => $result = array_reduce([1, 2], fn($sum, $value) => refuse($value)),
];
foreach ($cases as $case) {
    for ($round = 0; $round < 2; $round++) {
        $result = 5;
        try {
            echo "x$round" . $case($result), 'not reached';
        } catch (Throwable $error) {
            $message = preg_replace('/(, called| passed) in.*/', '', $error->getMessage());
        }
    }
    echo $error::class, ": $message @{$error->getLine()}, $result\n";
}
