<?php
// A static property is lent to a built-in.
final class Box { public static array $a = []; }
function run(int $n): int {
    Box::$a = [];
    for ($i = 0; $i < $n; $i++) Box::$a = array_merge(Box::$a, [$i]);
    return count(Box::$a);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
