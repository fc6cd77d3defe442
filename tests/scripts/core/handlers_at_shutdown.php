<?php

class Failing {
    function __destruct() { throw new Exception('destructor'); }
}

var_dump(get_exception_handler(), get_error_handler());
set_exception_handler(function ($first) {
    echo 'first: ', $first->getMessage(), "\n";
    var_dump(get_exception_handler());
    set_exception_handler(fn($later) => print('later: ' . $later->getMessage() . "\n"));
    throw new Exception('handler');
});
register_shutdown_function(fn() => throw new Exception('shutdown'));
register_shutdown_function(fn() => print("goes on\n"));
$failing = new Failing;
$shared = $again = new Failing;
throw new Exception('script');
