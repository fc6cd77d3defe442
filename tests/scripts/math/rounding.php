<?php
foreach ([PHP_ROUND_HALF_UP, PHP_ROUND_HALF_DOWN, PHP_ROUND_HALF_EVEN, PHP_ROUND_HALF_ODD] as $mode) {
    foreach ([[2.5, 0], [-3.5, 0], [1.955, 2], [0.285, 2], [1250, -2], [1e-30, 31], [1e25, -24], [0.1, 400]] as [$number, $places]) {
        echo var_export(round($number, $places, $mode), true), ' ';
    }
    echo "\n";
}
var_dump(ceil(-0.5), floor('2.9'), abs(PHP_INT_MIN));
echo number_format(1234567.891, 2), ' ', number_format(-0.004, 2), ' ', number_format(-1234.5, 1, '', '__'), ' ',
    number_format(999.5, -1), ' ', number_format(0.1, 20, null, null), "\n";
