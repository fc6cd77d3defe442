<?php
// Options: --max-copied=0
// What was moved into a call, passed by reference, or only read, is never copied. Nor is a large array.
function grow(): array
{
    $list = range(0, 0);
    $text = str_repeat('a', 100);
    for ($i = 1; $i < 1000; $i++) {
        $list = append($list, $i);
        $text = rotate($text);
    }
    return [array_sum($list), $text[0]];
}
echo json_encode(grow()), "\n";

$global = range(0, 99);
$pushed = range(0, 0);
$nested = [];
$nested['inner'] = range(0, 0);
$sum = 0;
for ($i = 1; $i < 1000; $i++) {
    $global = append($global, $i);
    push($pushed, $i);
    $pushed[] = $i;
    push_inside($nested, $i);
    $sum += element($pushed, $i);
}
echo count($global) - 99, ' ', count($pushed), ' ', count($nested['inner']), " $sum\n";
