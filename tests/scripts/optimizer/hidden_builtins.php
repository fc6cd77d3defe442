<?php
// A call in a namespace picks its function when it first runs, even while its caller is running.
namespace App;

function hide(string $name) { eval("namespace App; function $name(\$value) { return ['hidden']; }"); }

function run(): string {
    for ($round = 0; $round < 2; $round++) {
        echo json_encode(abs(-1));
        if ($round === 0) hide('abs');
        echo json_encode(abs(-2)), "\n";
    }
    hide('strrev');
    return strrev(str_repeat('ab', 2));
}
try { run(); } catch (\TypeError $e) { echo $e->getMessage(), "\n"; }
