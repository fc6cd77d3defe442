<?php
// A write that fails takes no memory, however far its offset.
foreach (['', new stdClass, null] as $value) {
    $text = 'abc';
    try { $text[PHP_INT_MAX] = $value; } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
