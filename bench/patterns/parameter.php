<?php
// A parameter is handed on, through nested calls.
function push(array $list, $value): array { $list[] = $value; return $list; }
function twice(array $list, ...$rest): array { return push(push($list, 1), 2); }
function run(int $n): int {
    $a = [];
    for ($i = 0; $i < $n; $i++) $a = twice($a, $i);
    return count($a) / 2;
}
echo run((int) ($argv[1] ?? 100000)), "\n";
