<?php
// A trace shows the arguments as they were when the exception was made, however it is reached.
function make(&$number, ...$rest) {
    $exception = new Exception;
    $number++;
    return $exception;
}
function fresh() {
    $number = 1;
    return make($number);
}
echo json_encode(fresh()->getTrace()[0]['args']), "\n";
echo count(((array) fresh())["\0Exception\0trace"]), "\n";
echo count(unserialize(serialize(fresh()))->getTrace()), "\n";
var_dump(fresh() == fresh());
ob_start();
var_dump(fresh());
echo substr_count(ob_get_clean(), '["function"]'), "\n";
$exception = fresh();
array_walk($exception, function ($value) { echo get_debug_type($value), ' '; });

class Holder {
    public $exception;
    function __destruct() { echo "\ncollected\n"; }
}
(function (Holder $holder) { $holder->exception = new Exception; })(new Holder);
gc_collect_cycles();
echo "done\n";
