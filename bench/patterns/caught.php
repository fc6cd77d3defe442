<?php
// A catch reads the variable.
function run(int $n): int {
    $a = [];
    for ($i = 0; $i < $n; $i++) {
        try { $a = array_merge($a, [$i]); } catch (TypeError) { return count($a); }
    }
    return count($a);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
