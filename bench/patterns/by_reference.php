<?php
// The same by reference, for comparison.
function push(array &$list, $value): void { $list[] = $value; }
function run(int $n): int {
    $a = [];
    for ($i = 0; $i < $n; $i++) push($a, $i);
    return count($a);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
