<?php
// Variables that are moved, with the call finishing or failing.
function push(array $list, $value): array { $list[] = $value; return $list; }
function exclaim(string $text): string { $text .= '!'; return $text; }
function fail() { throw new Exception(); }
final class Stack
{
    public function byValue(array $list) { $list[] = 'value'; return $list; }
    public function byReference(array &$list) { $list[] = 'reference'; return $list; }
}

function inLoop() {
    $list = [];
    $text = str_repeat('a', 2);
    for ($i = 0; $i < 3; $i++) {
        $list = array_merge(push($list, $i), [$i]);
        $text = exclaim($text);
    }
    return [$list, $text];
}
function shared() {
    $list = range(1, 2);
    $copy = $list;
    return [push($list, 3), $copy];
}
function unknownCallee(Stack $stack, string $method) {
    $list = range(1, 2);
    $list = $stack->$method($list);
    return $stack->$method(list: $list);
}
function laterArgumentFails() {
    $list = range(1, 2);
    try { $list = push($list, fail()); } catch (Exception) { $list = ['reset']; }
    return $list;
}
echo json_encode([inLoop(), shared(), laterArgumentFails()]), "\n";
echo json_encode([unknownCallee(new Stack(), 'byValue'), unknownCallee(new Stack(), 'byReference')]), "\n";
