<?php
// Whether a value dies before or after the warning of the instruction that drops it.
class Noisy {
    function __destruct() { echo "destructed\n"; }
    function __toString() { return 'long'; }
}
set_error_handler(function ($level, $message) { echo $message, "\n"; });

$text = 'abc';
$text[1] = new Noisy;
echo $text, "\n";

function under_missing_keys() {
    yield $missing => new Noisy;
    yield $missing => 2;
}
under_missing_keys()->next();
