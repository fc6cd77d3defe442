<?php
// Spread, union and concatenation in arrow functions.
function run(int $n): int {
    [$list, $map, $text] = [[], [], ""];
    $spread = fn ($list, $i) => [...$list, $i];
    $unite = fn ($map, $i) => $map + ["k$i" => $i];
    $join = fn ($text, $i) => $text . $i;
    for ($i = 0; $i < $n; $i++) {
        $list = $spread($list, $i);
        $map = $unite($map, $i);
        $text = $join($text, $i);
    }
    return count($list);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
