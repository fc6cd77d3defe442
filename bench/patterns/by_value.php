<?php
// A function changes its argument and returns it.
function push(array $list, $value): array { $list[] = $value; return $list; }
function run(int $n): int {
    $a = [];
    for ($i = 0; $i < $n; $i++) $a = push($a, $i);
    return count($a);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
