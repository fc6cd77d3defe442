<?php
// The source of an assignment is dead.
function run(int $n): int {
    $a = [];
    for ($i = 0; $i < $n; $i++) { $b = $a; $b[] = $i; $a = $b; }
    return count($a);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
