<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

use BcMath\Number;

$number = new Number('012.50');
var_dump($number, $number == new Number('12.5'), $number < new Number(100));
foreach (['add', 'sub', 'mul', 'div', 'mod', 'pow', 'compare'] as $method) {
    foreach ([3, '-2', new Number('0.125'), 'x', 0] as $other) {
        attempt(fn() => [(string) $number->$method($other), (string) $number->$method($other, 1)]);
    }
}
attempt(fn() => array_map('strval', [$number->sqrt(), $number->floor(), $number->ceil(), $number->round(), ...$number->divmod(4)]));
attempt(fn() => (string) (new Number(4))->powmod(13, 497));
attempt(fn() => $number->powmod(1, 2));
attempt(fn() => (new Number(-4))->sqrt());
attempt(fn() => [serialize(clone $number), unserialize(serialize($number))]);
attempt(fn() => $number->__construct(1));
