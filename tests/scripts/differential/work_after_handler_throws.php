<?php
// What PHP still does, and still throws, after an error handler has thrown.
function attempt(callable $code, ...$arguments) {
    try { $code(...$arguments); } catch (Throwable $e) {
        for (; $e; $e = $e->getPrevious()) echo $e->getMessage(), $e->getPrevious() ? ' <- ' : "\n";
    }
}
set_error_handler(function ($level, $message) { throw new Exception($message); });

function whole($number): int { return $number; }
attempt('whole', 0.5);
attempt(function () { $missing->inner->count++; });
attempt(function () { $typed = new class { public array $list = []; }; $typed->list = $missing; });
attempt(function () { $text = '1x'; $text /= $missing; });
attempt(fn() => (function () { yield from $missing; })()->current());

function append_missing(&$list) { $list[] = $missing; }
function append_to_false(&$list) { $list['k'] = 1; }
$first = [];
$second = false;
attempt(function () use (&$first) { append_missing($first); });
attempt(function () use (&$second) { append_to_false($second); });
echo json_encode([$first, $second]), "\n";

$sorted = [1, 2, new stdClass];
attempt(function () use (&$sorted) { sort($sorted); });
echo json_encode($sorted), "\n";
foreach ([true, new stdClass] as $answer) {
    $sorted = [1, 2, 3];
    attempt(function () use (&$sorted, $answer) { usort($sorted, fn() => $answer); });
    echo json_encode($sorted), "\n";
}

$wrapped = new ArrayObject([], ArrayObject::ARRAY_AS_PROPS);
attempt(function () use ($wrapped) { $wrapped->text .= 'x'; });
attempt(function () use ($wrapped) { $wrapped[[]] = 1; });
echo json_encode($wrapped->getArrayCopy()), "\n";
