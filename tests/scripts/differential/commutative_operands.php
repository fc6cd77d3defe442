<?php
// PHP orders the operands of * & | ^ by their kind: variables, then call results, other results, constants.
function same($value) { return $value; }
function attempt(Closure $code) {
    try {
        var_dump($code());
    } catch (TypeError $e) {
        echo $e->getMessage(), "\n";
    }
}
$list = [[], 2];
$text = 'abc';
attempt(fn () => 2 * $list);
attempt(fn () => $list * 2);
attempt(fn () => $list[1] * $list);
attempt(fn () => $list[1] * same([]));
attempt(fn () => same([]) * $list[1]);
attempt(fn () => same(1) * $text);
attempt(fn () => strlen($text) * new stdClass);
attempt(fn () => 1 & $list[0]);
attempt(fn () => 'a' | $undefined);
attempt(fn () => 1.0 ^ $list);
attempt(fn () => 2 + $list);
attempt(fn () => $list[0] ^ gettype(1));
attempt(fn () => gettype([]) ^ same([gettype(1)]));

// In a test for equality, the order shows in which operand is freed first.
class Loud {
    function __construct(public string $name) {}
    function __destruct() { echo "~$this->name\n"; }
}
attempt(fn () => ($missing ?? new Loud('left')) === new Loud('right'));
attempt(fn () => new Loud('left') != ($missing ?? new Loud('right')));
attempt(fn () => (($missing ?? new Loud('left')) xor new Loud('right')));
