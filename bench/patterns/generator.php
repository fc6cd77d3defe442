<?php
// A generator keeps the array in a local.
function push(array $list, $value): array { $list[] = $value; return $list; }
function lists(int $n) {
    $a = [];
    for ($i = 0; $i < $n; $i++) { $a = push($a, $i); yield count($a); }
}
foreach (lists((int) ($argv[1] ?? 100000)) as $size);
echo $size, "\n";
