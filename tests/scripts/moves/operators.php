<?php
// An operand that is read again, or that has other keys than a fresh result, is not reused.
function run() {
    $text = str_repeat('ab', 40);
    $text = $text . '-' . $text;
    $text = "$text+$text";
    $text = $text . $text;
    echo crc32($text), "\n";

    $list = range(1, 2);
    $list = [...$list, $list];
    $list = [...$list, ...$list];
    $nested = [range(1, 2)];
    $nested[0] = [...$nested[0], 3, $nested];
    echo json_encode([$list, $nested]), "\n";

    $moved = range(1, 4);
    array_pop($moved);
    next($moved);
    $moved = [...$moved, 9];
    $gaps = [5 => 'a', 'k' => 'b'];
    $gaps = [...$gaps, 'c'];
    $copy = [...$moved];
    $copy[] = 1;
    echo current($moved), json_encode([$moved, $gaps, $copy]), "\n";

    try { $list = [...$list, 1, intdiv(1, 0)]; } catch (Error) { echo count($list), "\n"; }
    try { $text = $text . 'x' . new stdClass; } catch (Error) { echo strlen($text), "\n"; }
    $name = range(1, 2);
    $other = $name + [5 => 1];
    echo json_encode(compact('name', 'other')), "\n";
}
run();
