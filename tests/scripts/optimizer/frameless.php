<?php
// The built-ins that can run without a frame, at the edges of where they do.
function all($a, $b) {
    $calls = [
        fn() => abs($a), fn() => floor($a), fn() => ceil($a), fn() => sqrt($a), fn() => sin($a), fn() => cos($a),
        fn() => exp($a), fn() => @chr($a), fn() => @ord($a . ''), fn() => @intdiv($a, $b), fn() => min($a, $b),
        fn() => max($a, $b),
    ];
    foreach ($calls as $call) {
        try { echo addcslashes(var_export($call(), true), "\0..\37\177..\377"), ' '; } catch (Error $e) { echo $e::class, ' '; }
    }
    echo "\n";
}
foreach ([[-7, 2], [321, 0], [PHP_INT_MIN, -1], [-0.5, 2.5], [0.0, -0.0], [NAN, 1.0], [1.0, NAN], [1, 1.0], ['', 1], ['4', '10']] as [$a, $b]) {
    all($a, $b);
}
