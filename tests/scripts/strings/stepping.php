<?php
// str_increment() and str_decrement(), with their carries and refusals.
set_error_handler(function (int $level, string $message) { echo "[$message] "; });
function show(callable $code): void {
    try {
        echo preg_replace("/\s+/", " ", var_export($code(), true)), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

foreach (['a', 'A', 'z', 'Az', 'Ba', 'zz', 'aa', 'a0', 'a9', '0', '1', '9', '10', '1a', '0b', '5e6', '', 'a-z'] as $text) {
    show(fn() => str_increment($text));
    show(fn() => str_decrement($text));
}
