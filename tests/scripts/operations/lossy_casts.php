<?php
// NAN, floats that fit no int and zero to a negative power warn, on the fast paths too.
set_error_handler(function (int $level, string $message) { echo "[$message] "; });
function show(callable $code): void {
    try {
        echo preg_replace("/\s+/", " ", var_export($code(), true)), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

function casts(float $number): void {
    $list = [$number];
    show(fn() => [(int) $number, $number | 0, ~$number, isset($list[$number])]);
    show(fn() => [(bool) $number, !$number, $number ?: 0, $number ? 1 : 0, empty($number), empty($list[0])]);
    show(fn() => [(string) $number, "<$number>", (array) $number, (object) $number]);
    show(fn() => [$number == true, $number <=> null, 'abc'[$number] ?? 'none', isset('abc'[$number])]);
}
array_map(casts(...), [2.0, 1.5, 1e30, -INF, NAN]);
foreach ([[2, -1], [0, 2], [0, -1], [-0.0, -0.5]] as [$base, $exponent]) {
    show(fn() => [$base ** $exponent, fpow($base, $exponent)]);
}
foreach (['int', 'bool', 'string', 'array', 'object', 'null'] as $type) {
    $number = NAN;
    show(fn() => [settype($number, $type), $number]);
}
