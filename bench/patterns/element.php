<?php
// A nested element goes to a function.
function push(array $list, $value): array { $list[] = $value; return $list; }
function run(int $n): int {
    $a = [[[], []]];
    for ($i = 0; $i < $n; $i++) $a[0][$i & 1] = push($a[0][$i & 1], $i);
    return count($a[0][0]) + count($a[0][1]);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
