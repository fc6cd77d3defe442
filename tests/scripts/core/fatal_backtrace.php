<?php

enum Level { case High; }

class Endless {
    function __toString() { return "$this"; }
}
try {
    echo new Endless;
} catch (Error $error) {
    echo preg_replace('/\d+/', 'N', $error->getMessage()), "\n";
}

$countdown = fn($n) => $n == 0 ? 'done' : Closure::getCurrent()($n - 1);
echo $countdown(3), "\n";

register_shutdown_function(fn() => print_r(array_column(error_get_last()['trace'], 'function')));
function stop(Level $level, #[SensitiveParameter] ...$secrets) {
    trigger_error('stopped', E_USER_ERROR);
}
stop(Level::High, key: 'hidden');
