<?php
foreach (['64K', '8M', '100', '-1'] as $size) {
    ini_set('fiber.stack_size', $size);
    try {
        new Fiber(fn() => print "ran with $size\n")->start();
    } catch (Exception $e) {
        echo preg_replace('/\d+/', 'N', $e->getMessage()), "\n";
    }
}

function through_callbacks($depth) { return $depth ? array_map('through_callbacks', [$depth - 1])[0] + 1 : 0; }
ini_set('fiber.stack_size', '256M');
new Fiber(fn() => print through_callbacks(400) . "\n")->start();
