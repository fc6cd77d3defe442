<?php
// A namespaced function that is declared late hides a built-in from each call that has not run yet.
namespace App;

function by_value($dry) { if ($dry) return; $list = [3, 1, 2]; sort($list); return implode(',', $list); }
function by_reference($dry) { if ($dry) return; $text = 'old'; trim($text); return $text; }
function linked($dry) { return by_reference($dry) . by_value($dry); }
function settled($both) { return strrev('ab') . ($both ? strrev('cd') : ''); }
function running() {
    $list = [2, 1];
    load('function rsort($list) { return "hidden"; }');
    for ($i = 0; $i < 2; $i++) echo rsort($list), implode(',', $list), "\n";
    load('function lcfirst(&$text) { $text = [$text]; }');
    $moved = str_repeat('a', 2);
    $kept = str_repeat('b', 2);
    lcfirst($moved);
    lcfirst($kept);
    echo json_encode([$kept, \is_string($kept)]), "\n";
    try { intdiv(1, 0); } catch (\Error $e) { echo $e->getLine(), "\n"; }
}
function loading() { $n = 1; eval('namespace App; function abs(&$n) { $n = "set"; }'); abs($n); return $n; }
function suspended() { $list = [1, 2]; yield 0; array_pop($list); yield count($list); }
function load($code) { eval("namespace App; $code"); }

for ($i = 0; $i < 3; $i++) linked(true);
echo settled(false), "\n";
$generator = suspended();
$generator->current();
load('function sort($list) {} function trim(&$text) { $text = 5; } function strrev($s) { return "!"; }
      function array_pop($list) {}');
echo linked(false), "\n", settled(true), "\n", $generator->send(0), "\n", loading(), "\n";
running();

// Code that is loaded again looks its names up again.
for ($i = 0; $i < 5; $i++) {
    if ($i == 3) load('function ucfirst($s) { return "hidden"; }');
    if ($i == 4) \define('App\PHP_INT_SIZE', 0);
    load('echo ucfirst("a"), PHP_INT_SIZE, "\n";');
}
