<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

$numbers = ['0', '-0.001', '7', '-12.345', '.5', '2.50', '123456789012345678901234567890.125'];
foreach (['bcadd', 'bcsub', 'bcmul', 'bcdiv', 'bcmod', 'bcdivmod', 'bccomp'] as $function) {
    foreach ([0, 2] as $scale) {
        attempt(fn() => array_map(fn($left, $right) => $function($left, $right, $scale), $numbers, ['3', '0.002', '-7', '1.1', '-.25', '2.5', '97']));
    }
    attempt(fn() => $function('1', '0.00'));
}
foreach (RoundingMode::cases() as $mode) {
    attempt(fn() => array_map(fn($places) => array_map(fn($n) => bcround($n, $places, $mode), ['2.5', '-3.5', '-0.04', '150', '0']), [-5, -2, 0, 1]));
}
attempt(fn() => [array_map('bcfloor', $numbers), array_map('bcceil', $numbers)]);
attempt(fn() => [bcpow('1.5', '7', 3), bcpow('-2', '-3', 5), bcpow('0', '0'), bcpow('-1', '99999'), bcsqrt('2', 20), bcsqrt('0.0001', 1)]);
attempt(fn() => [bcpowmod('-5', '3', '7'), bcpowmod('4', '13.0', '-497', 2), bcpowmod('5', '0', '1')]);
foreach (['', '.', '-', '+1', '1.', '1e3', ' 1', '1.2.3', '--1'] as $text) {
    attempt(fn() => bcadd($text, '1'));
}
attempt(fn() => bcadd('1', '1', -1));
attempt(fn() => bcpow('2', '0.5'));
attempt(fn() => bcpow('2', '99999999999999999999'));
attempt(fn() => bcpow('0', '-1'));
attempt(fn() => bcpowmod('2.5', '1', '3'));
attempt(fn() => bcpowmod('2', '-1', '3'));
attempt(fn() => bcsqrt('-1'));
attempt(fn() => [bcscale(3), bcscale(), ini_get('bcmath.scale'), bcdiv('1', '3')]);
