<?php
namespace Shop\Tools {
    const RATE = 2;
    function twice($n) { return $n * RATE; }
    function strlen($text) { return 'own strlen'; }
    trait Named {
        function names() { return [__CLASS__, __TRAIT__, __METHOD__, __FUNCTION__, self::class]; }
    }
    echo strlen(''), ' ', \strlen('abc'), ' ', count([1]), ' ', namespace\twice(1), PHP_EOL;
}

namespace Shop {
    use Shop\Tools\{Named as Labelled, function twice, const RATE as FACTOR};

    class Cart {
        use Labelled;
        const LIST = 'keywords can name members';
        static function new() { return new static(); }
    }
    echo twice(FACTOR), ' ', Tools\twice(3), ' ', Cart::LIST, "\n";
    echo implode(' ', Cart::new()->names()), "\n";
    echo (fn() => __FUNCTION__)(), ' ', Missing\Thing::class, "\n";
}
