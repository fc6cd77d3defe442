<?php
$numbers = [0.1 + 0.2, -0.0, 1e14, 1e15, 1e17, 123456789012345678.0, 0.0001, 0.00001, 5e-324, PHP_FLOAT_MAX, 2.5, -INF, NAN];
foreach ([14, 17, -1, 0, 3, 40] as $precision) {
    ini_set('precision', $precision);
    echo "$precision: ", @implode(' ', $numbers), "\n";
}
foreach (['-0', '.5', '5.', '1e', '1e+2x', " \n1", '0x1A', '+-1', '.', '1e-999', '-1e999'] as $text) {
    var_dump((float) $text);
}
