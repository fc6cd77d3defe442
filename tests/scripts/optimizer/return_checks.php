<?php
// A return check stays wherever it may coerce or fail.
function widen(&$value) { $value = '7'; }
function overflows(int $number): int { return $number + PHP_INT_MAX; }
function toFloat(int $number): float { return $number; }
function maybeUndefined(bool $flag): int { if ($flag) $number = 1; return @$number; }
function changedByCallee(callable $change): int { $number = 1; $change($number); return $number; }
function changedByAlias(): int { $number = 1; $alias = &$number; $alias = '8'; return $number; }
function changedByName(): int { $number = 1; extract(['number' => '9']); return $number; }
function changedInLoop(): int {
    $first = $second = 1;
    for ($round = 0; $round < 2; $round++) { $first = $second; $second = '10'; }
    return $first;
}
function changedInTry(): int {
    $number = 1;
    try { $number = '11'; intdiv(1, 0); $number = 2; } catch (Error) {}
    return $number;
}
function nullByDefault(int $number = null): int { return $number; }

$calls = [
    fn() => overflows(1), fn() => toFloat(1), fn() => maybeUndefined(false), fn() => changedByCallee('widen'),
    'changedByAlias', 'changedByName', 'changedInLoop', 'changedInTry', 'nullByDefault',
];
foreach ($calls as $call) {
    try { var_dump($call()); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
}
