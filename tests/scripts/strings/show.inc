<?php

// Prints each value as JSON on one line, with bytes outside printable ASCII escaped.
function show(mixed ...$values): void
{
    array_walk_recursive($values, function (&$value) {
        $value = is_string($value) ? addcslashes($value, "\0..\37\177..\377") : $value;
    });
    echo stripslashes(json_encode($values, JSON_PRESERVE_ZERO_FRACTION)), "\n";
}

// Prints what each call throws.
function refused(callable ...$calls): void
{
    foreach ($calls as $call) {
        try {
            $call();
            echo "accepted\n";
        } catch (Error $error) {
            echo get_class($error), ': ', $error->getMessage(), "\n";
        }
    }
}

set_error_handler(function (int $severity, string $message) {
    echo "($message)\n";
});
