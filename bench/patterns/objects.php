<?php
// A map of objects grows while a destructor exists.
final class Item { public function __destruct() {} }
function put(array $map, string $key, Item $item): array { $map[$key] = $item; return $map; }
function run(int $n): int {
    $a = [];
    for ($i = 0; $i < $n; $i++) $a = put($a, "k$i", new Item);
    return count($a);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
