<?php
// Turning false into an array is deprecated, but a nested write through a reference does not say so.
foreach (['$no[0] = 1', '$no[0] += 1', '$no[0][0] = 1', '$no[0]++', '$no[0] = &$other', '[&$other] = $no'] as $code) {
    foreach (['', '$alias = &$no;'] as $binding) {
        echo "$binding $code\n";
        (function () use ($code, $binding) {
            set_error_handler(function ($level, $message) { echo "  $message\n"; });
            eval("\$no = false; $binding $code;");
        })();
    }
}
