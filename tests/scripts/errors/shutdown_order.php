<?php
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "destruct $this->name\n"; }
}
$shared = $alias = new Noisy('shared');
$first = new Noisy('first');
$second = new Noisy('second');
ob_start(fn($text) => strtoupper($text));
set_exception_handler(fn($exception) => print "handled {$exception->getMessage()}\n");
register_shutdown_function(function ($word) {
    echo "shutdown $word\n";
    register_shutdown_function(fn() => exit("nested\n"));
    register_shutdown_function(fn() => print "after exit\n");
}, 'argument');
throw new Exception('late');
