<?php
// Each kind of end and step for range().
set_error_handler(function (int $level, string $message) { echo "[$message] "; });
function show(callable $code): void {
    try {
        echo preg_replace("/\s+/", " ", var_export($code(), true)), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

$cases = [
    ['a', 'e', 2.0], ['a', 'b', 0.5], ['1', '3'], ['1.0', '3'], ['8', '10'], ['9', 'A', 4], ['A', 2], [1, 'b'], ['', 1],
    ['ab', 'cd'], [3, 1, -1], [1, 3, -1], [1, 1, -5], [1, 5, 2.0], [1, 2, 0.5], [1, 2, 3], [1, 2, 0], [1, 2, NAN],
    [1, 2, PHP_INT_MIN], [-INF, 1], [0, 1e12, 0.1], [PHP_INT_MAX, 0, 3], [null, 1], [[], 1],
];
foreach ($cases as $arguments) show(fn() => implode(' ', array_map(json_encode(...), range(...$arguments))));
