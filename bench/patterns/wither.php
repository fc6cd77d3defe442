<?php
// An immutable collection, whose with-er clones it and adds one item.
final class Items {
    public array $all = [];
    public function with($item): static { $copy = clone $this; $copy->all[] = $item; return $copy; }
}
function run(int $n): int {
    $items = new Items;
    for ($i = 0; $i < $n; $i++) $items = $items->with($i);
    return count($items->all);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
