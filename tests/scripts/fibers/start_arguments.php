<?php
class Noisy {
    function __destruct() { echo "destructed\n"; }
}

$fiber = new Fiber(function ($held) {
    $held = Fiber::suspend();
    echo "replaced\n";
    Fiber::suspend();
});
$fiber->start(new Noisy);
echo "started\n";
$fiber->resume();
echo "resumed\n";
