<?php
function attempt(callable $action) {
    try {
        var_dump($action());
    } catch (Error $error) {
        for (; $error; $error = $error->getPrevious()) {
            echo get_class($error), ': ', $error->getMessage(), "\n";
        }
    }
}

class Holder {
    public static int $count = PHP_INT_MAX;
    public static int $late;
    public $value;

    function __construct(public readonly object $fixed = new stdClass) {}
}

class Resets {
    function __destruct() { $GLOBALS['holder']->value = 'reset'; }
}

$holder = new Holder;
attempt(fn() => $holder->fixed++);
attempt(fn() => Holder::$count++);
attempt(fn() => Holder::$late .= 'x');
attempt(fn() => Holder::$late ?? 'not yet');
attempt(function () { unset(Holder::$count); });
attempt(function () { unset($nothing->value); $nothing->$name .= $suffix; });

$holder->value = new Resets;
$bound = 1;
var_dump($holder->value = &$bound);

function named(int $first, string $second = '', int ...$rest) { return $rest; }
attempt(fn() => named(1, extra: '2'));
attempt(fn() => named(1, extra: 'two'));

class Factory { function make(): static|staticish { return new Factory; } }
class SubFactory extends Factory {}
attempt(fn() => (new SubFactory)->make());
