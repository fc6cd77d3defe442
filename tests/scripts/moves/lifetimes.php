<?php
// Objects in an array die when PHP lets them die, and never while their property stands empty.
final class Loud {
    public function __construct(public string $name, public ?Holder $holder = null) {}
    public function __destruct() { echo "free $this->name", $this->holder ? count($this->holder->all) : '', "\n"; }
}
final class Holder { public array $all = []; }
function put(array $map, string $key, Loud $value): array { $map[$key] = $value; echo "put\n"; return $map; }
function run() {
    $map = [];
    foreach (['a', 'b', 'c', 'a', 'b'] as $i => $key) $map = put($map, $key, new Loud("$key$i"));
    $holder = new Holder;
    for ($i = 0; $i < 4; $i++) $holder->all = array_merge($holder->all, [new Loud("h$i", $holder)]);
    while ($holder->all) $holder->all = array_slice($holder->all, 1);
    echo "leaving\n";
}
run();
