<?php
use BcMath\Number;

function attempt(Closure $calculate) {
    try {
        echo json_encode($calculate()), "\n";
    } catch (Error $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

$price = new Number('1.50');
foreach ([2, '2.5', 2.0, null, true, [], 'x', new stdClass, 1e30, new Number('1.5')] as $other) {
    attempt(fn() => [$price + $other, $price * $other]);
    attempt(fn() => [$other - $price, $other / $price]);
    attempt(fn() => [$price <=> $other, $other <=> $price, $price == $other]);
}
attempt(fn() => $price + 2.5);
attempt(fn() => $price / 0);
attempt(fn() => $price % 0);
attempt(fn() => $price ** '1.5');
attempt(fn() => $price ** '99999999999999999999');
attempt(fn() => $price << 1);
attempt(fn() => [$price % '0.4', 7 % $price, -$price, $price++, $price--, --$price, $price ** -2, pow($price, 2)]);
attempt(fn() => [(bool) $price, !new Number('0.00'), new Number(0) == false, empty($price)]);

function total(Number $step, int $count) {
    $sum = 0;
    for ($i = 0; $i < $count; $i++) {
        $sum = $sum + $step * 2.0;
        $sum %= 7;
    }
    return $sum ? "$sum" : 'nothing';
}
var_dump(total($price, 5), total($price, 7));
