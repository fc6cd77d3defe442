<?php
// A property goes to a function, an operator and a built-in.
function push(array $list, $value): array { $list[] = $value; return $list; }
final class Box { public array $a = []; public array $b = []; public string $text = ""; }
function run(int $n): int {
    $box = new Box;
    for ($i = 0; $i < $n; $i++) {
        $box->a = push($box->a, $i);
        $box->b = [...$box->b, $i * 2];
        $box->text = $box->text . $i . ",";
        $box->text = substr($box->text, 0, -1);
    }
    return count($box->a);
}
echo run((int) ($argv[1] ?? 100000)), "\n";
