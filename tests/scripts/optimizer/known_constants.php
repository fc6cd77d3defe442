<?php
namespace Shop;

const RATE = 3;

interface Sized { const LARGE = 'L'; }
trait Tagged { const TAG = 't'; }
enum Suit: int { case Hearts = 1; const FIRST = self::Hearts; const COUNT = 4; }

class Base implements Sized {
    use Tagged;

    const SUM = self::ONE + RATE;
    const LIST = [1, 'two' => [2]];
    const SUITS = [Suit::Hearts];
    const ONE = 1;
    protected const GUARDED = 2;
    private const SECRET = 3;

    static function own() { return [self::ONE, static::ONE, self::SECRET, self::SUM, self::TAG]; }
}

class Derived extends Base {
    const ONE = 10;

    static function inherited() { return [parent::ONE, self::GUARDED, self::LARGE, self::ONE | Base::ONE]; }
}

function attempt(callable $code) {
    try {
        echo json_encode($code()), "\n";
    } catch (\Error $error) {
        echo $error->getMessage(), "\n";
    }
}

attempt(Derived::own(...));
attempt(Derived::inherited(...));
attempt(fn() => [Base::SUM * RATE, Base::LIST['two'], Base::SUITS[0]->name, Suit::FIRST->value, Suit::COUNT]);
attempt(fn() => Base::SECRET);
attempt(fn() => Base::GUARDED);
attempt(fn() => Tagged::TAG);
attempt(fn() => Base::MISSING);
attempt(function () {
    $list = Base::LIST;
    $list[] = 3;
    return [$list, Base::LIST];
});
attempt(function ($key = Base::ONE) {
    switch ($key) {
        case Derived::ONE: return 'derived';
        case Base::ONE: return 'base';
    }
});

// A constant in the namespace can hide a global one until the fetch first runs.
attempt(function () {
    define('Shop\E_ALL', 'hidden');
    return [E_ALL, E_NOTICE];
});

// One closure, in scopes that see different constants.
$secret = fn() => [self::ONE, Base::GUARDED];
attempt(\Closure::bind($secret, null, Base::class));
attempt(\Closure::bind($secret, null, Derived::class));
attempt($secret);
