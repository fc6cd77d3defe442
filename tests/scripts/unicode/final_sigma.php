<?php
// A capital sigma that ends a word has a small form of its own.
set_error_handler(function (int $level, string $message) { echo "[$message] "; });
function show(callable $code): void {
    try {
        echo preg_replace("/\s+/", " ", var_export($code(), true)), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

foreach (['ΟΔΟΣ', 'Σ', 'ΣΑΣ ΣΑΣ.', 'Α.Σ', 'ΑΣ.Α', 'aΣΣ'] as $text) {
    show(fn() => array_map(fn($mode) => mb_convert_case($text, $mode), [MB_CASE_LOWER, MB_CASE_TITLE, MB_CASE_LOWER_SIMPLE]));
}
