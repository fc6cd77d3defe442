<?php
function attempt(callable $action) {
    try {
        var_dump($action());
    } catch (Error $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}

const BASE = 10;

enum Level: int {
    case Low = BASE;
    case High = BASE * 2;
    const Default = self::Low;

    function next(): ?self { return self::tryFrom($this->value + BASE); }
}

enum Code: string { case One = '1'; case Padded = '01'; }
enum Side { case Left; case Right; }
enum Clash: int { case A = BASE; case B = 10; }

var_dump(Level::cases(), Level::Default, Level::Low->next(), Level::High->next(), Side::Right->name);
echo implode(' ', class_implements(Level::Low)), "\n";
attempt(fn() => Level::from('20'));
attempt(fn() => Level::from(3));
attempt(fn() => Level::from('high'));
attempt(fn() => Code::from(1));
attempt(fn() => Code::from('01'));
attempt(fn() => Code::from('2'));
attempt(fn() => Clash::A);
attempt(fn() => clone Side::Left);
attempt(fn() => new Side);
attempt(function () { $side = Side::Left; $side->name = 'Up'; });
attempt(function () { $side = Side::Left; $side->extra = 1; });
