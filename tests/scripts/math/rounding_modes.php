<?php
// round() in each mode, and number_format() left of the point and on large ints.
set_error_handler(function (int $level, string $message) { echo "[$message] "; });
function show(callable $code): void {
    try {
        echo preg_replace("/\s+/", " ", var_export($code(), true)), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

foreach (RoundingMode::cases() as $mode) {
    $cases = [[0.5, 0], [-1.5, 0], [0.49999999999999994, 0], [1.955, 2], [0.285, 2], [-1.1, 1], [1250, -2], [1e-30, 30]];
    show(fn() => $mode->name . ' ' . json_encode(array_map(fn($case) => round(...$case, mode: $mode), $cases)));
}
show(fn() => [round(2.5), round(2.5, mode: PHP_ROUND_HALF_EVEN)]);
show(fn() => round(1, 0, 9));
foreach ([[1234.5678, -2], [-5, -2], [-15, -1], [PHP_INT_MAX, 2], [PHP_INT_MIN, -19], [1e17 + 16, -1], [-0.01, 1]] as $case) {
    show(fn() => number_format(...$case));
}
