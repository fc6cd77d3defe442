<?php
// An instruction that has thrown once can throw again before it ends.
function attempt(callable $code) {
    try { $code(); } catch (Throwable $e) {
        for (; $e; $e = $e->getPrevious()) echo $e->getMessage(), $e->getPrevious() ? ' <- ' : "\n";
    }
}
class Holder {
    public array $list = [1];
    public ?array $optional = [1];
    public int $number = 3;
}
foreach (['list', 'optional', 'number'] as $name) {
    $holder = new Holder;
    $bound = &$holder->$name;
    attempt(function () use (&$bound) { $bound *= []; });
    echo json_encode($bound), "\n";
    unset($bound);
}

set_error_handler(function ($level, $message) { throw new Exception($message); });
attempt(fn() => 1 % $missing);
attempt(fn() => $missing / 0);
attempt(fn() => $missing << -1);
attempt(fn() => ~$missing);
attempt(fn() => count($missing));
attempt(fn() => $missing::class);
attempt(fn() => [...$missing]);
attempt(fn() => max(...$missing));
attempt(fn() => $missing / []);
attempt(function () { $list = []; $list += $missing; });
