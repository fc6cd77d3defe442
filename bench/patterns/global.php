<?php
// The variable is a global.
function push(array $list, $value): array { $list[] = $value; return $list; }
$n = (int) ($argv[1] ?? 100000);
$a = [];
for ($i = 0; $i < $n; $i++) $a = push($a, $i);
echo count($a), "\n";
