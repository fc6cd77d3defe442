<?php
// A named argument, and a later one that reads the variable.
function push(array $list, $value): array { $list[] = $value; return $list; }
function run(int $n): int {
    $a = [];
    for ($i = 0; $i < $n; $i++) $a = push(list: $a, value: count($a));
    return count($a);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
