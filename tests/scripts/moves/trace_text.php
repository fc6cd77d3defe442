<?php
// The text of a trace shows a parameter that was handed on.
function inner(array $list, string $text, int $i) {
    $list[] = 1;
    $text .= '!';
    if ($i === 3) throw new Exception();
}
function outer(array $list, string $text, int $i) { inner($list, $text, $i); }
for ($i = 0; $i < 4; $i++) {
    try { outer(range(1, 3), str_repeat('abc', 50), $i); } catch (Exception $e) { echo $e->getTraceAsString(), "\n"; }
}
