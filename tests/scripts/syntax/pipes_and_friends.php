<?php
namespace App;

function double(int $number): int { return $number * 2; }
function by_reference(&$value) {}

final class Text {
    const string SEPARATOR = '-';
    const \Closure SHOUT = strtoupper(...);
    const WRAP = static function (string $text) { return "[$text] " . __FUNCTION__; };
    const NUMBER = (int) '12' + 1;

    public function __construct(public string $value = 'text') {}
    public function append(string $end): string { return $this->value . $end; }
    public static function split(string $text): array { return explode(self::SEPARATOR, $text); }
    public static function namer(): \Closure { return fn() => fn() => __METHOD__; }
}

echo 1 + 2 |> double(...) |> strval(...) |> new Text('a-')->append(...) |> Text::SHOUT, "\n";
print_r('a-b' |> Text::split(...) |> (fn($parts) => array_reverse($parts)));
try {
    $value = 1;
    $value |> by_reference(...);
} catch (\Error $error) {
    echo $error->getMessage(), "\n";
}

$name = 'NUMBER';
echo Text::{$name}, ' ', (Text::WRAP)('x'), ' ', Text::namer()()(), ' ', new Text()->value, "\n";

function counter(int $start): int {
    static $count = double($start), $calls = 0;
    return $count += ++$calls;
}
echo counter(5), ' ', counter(100), "\n";

foreach (\PhpToken::tokenize('<?php private(set) (void) $a |> __PROPERTY__;') as $token) {
    if (!$token->isIgnorable()) echo $token->getTokenName(), '@', $token->pos, ' ';
}

try {
    exit([]);
} catch (\TypeError $error) {
    echo "\n", $error->getMessage(), "\n";
}
array_map(exit(...), ["bye\n"]);
echo 'not reached';
