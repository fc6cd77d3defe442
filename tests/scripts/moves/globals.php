<?php
// A global stays whole for a callee, a catch and a shutdown function that read it.
function push(array $list, $value) { $list[] = $value; return $list; }
function peek(array $list) { global $seen; $list[] = count($seen); return $list; }
function fail(array $list) { $list[] = 0; throw new Exception('no'); }
function quit(array $list) { $list[] = 0; exit; }
register_shutdown_function(function () { echo json_encode($GLOBALS['last']), "\n"; });

$seen = $caught = $last = $plain = [];
for ($i = 0; $i < 4; $i++) {
    $seen = peek($seen);
    $plain = push($plain, count($plain));
    $caught = push($caught, $i);
    $last = push($last, $i);
    try { $caught = fail($caught); } catch (Exception) { echo count($caught); }
}
echo json_encode([$seen, $plain, $caught]), "\n";
$last = quit($last);
