<?php
// The destructor of a temporary cannot resume the generator that is freeing it.
class Resumer {
    function __destruct() {
        try { $GLOBALS['weak']->get()->next(); } catch (Error $e) { echo $e->getMessage(), "\n"; }
    }
}
function guarded() {
    try { return [new Resumer, yield]; } finally { echo "finally\n"; }
}
$generator = guarded();
$weak = WeakReference::create($generator);
$generator->current();
unset($generator);
