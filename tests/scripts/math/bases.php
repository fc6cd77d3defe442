<?php
var_dump(bindec('0b101'), hexdec(' 0xFf '), octdec('789'), hexdec('ffffffffffffffff'));
var_dump(decbin(-1), decoct(8), dechex(0), base_convert('Zz', 36, 7), base_convert('ffffffffffffffffff', 16, 10));
foreach ([fn() => base_convert('1', 2, 37), fn() => intdiv(PHP_INT_MIN, -1), fn() => log(2, -1)] as $failing) {
    try {
        $failing();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
