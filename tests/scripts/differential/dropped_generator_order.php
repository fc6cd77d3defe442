<?php
// A dropped generator frees its variables before its temporaries, unless a finally block has to run.
class Noisy {
    function __construct(public $name) {}
    function __destruct() { echo "~$this->name\n"; }
}
function plain() {
    $local = new Noisy('local');
    foreach ([1, new Noisy('element')] as $item) {
        array_fill(new Noisy('argument'), yield);
    }
}
function guarded() {
    $local = new Noisy('local');
    foreach ([1, new Noisy('element')] as $item) {
        try {
            array_fill(new Noisy('argument'), yield);
        } finally {
            echo "finally\n";
        }
    }
}
plain()->current();
echo "--\n";
guarded()->current();
