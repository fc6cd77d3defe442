<?php
set_error_handler(function ($level, $message, $file, $line) {
    echo "outer: $message on $line\n";
    echo $inside_handler;
});
$previous = set_error_handler(fn($level, $message) => print "notices only: $message\n", E_USER_NOTICE);
var_dump($previous instanceof Closure);
trigger_error('one');
trigger_error('two', E_USER_WARNING);
restore_error_handler();
trigger_error('handled, so not fatal', E_USER_ERROR);

set_error_handler(fn() => false);
@trigger_error('silenced', E_USER_DEPRECATED);
echo error_get_last()['message'], "\n";
error_clear_last();
var_dump(error_get_last());

var_dump(error_reporting(E_ALL & ~E_WARNING), ini_get('error_reporting'));
echo $unreported;
ini_set('html_errors', '1');
trigger_error('last', E_USER_ERROR);
echo "not reached\n";
