<?php
set_error_handler(function ($level, $message) {
    echo "$message\n";
    $GLOBALS['container'] = 8;
});
$container = str_repeat('a', 3);
var_dump($container[$undefined]);
$container = str_repeat('a', 3);
var_dump($container[1] = $undefined, $container);
$container = range(1, 3);
var_dump($container[0.5]);
$container = range(1, 3);
var_dump($container[5] .= 'x', $container);
unset($container);
var_dump($container[1] .= 'x', $container);
