<?php
class Batch {
    function __construct(private string $name) {}
    function __destruct() { throw new RuntimeException("$this->name failed"); }
}
function finish() {
    $first = new Batch('first');
    $second = new Batch('second');
    exit(0);
}

// The exception takes the place of the exit.
try {
    finish();
} catch (RuntimeException $error) {
    echo $error->getMessage(), ', after ', $error->getPrevious()->getMessage(), "\n";
} finally {
    echo "finally\n";
}

set_exception_handler(function ($error) { echo 'uncaught: ', $error->getMessage(), "\n"; });
array_map('finish', [1]);
echo "not reached\n";
