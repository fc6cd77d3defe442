<?php
enum Suit { case Hearts; }
class Base {
    static function start(...$arguments) { (new Derived)->step('a string that is cut short', "\n\0"); }
    function step($long, $escaped) { array_map(fn($item) => eval('finish(1.0, null, secret: "x");'), [[]]); }
}
class Derived extends Base {}
function finish($float, $null, #[SensitiveParameter] $secret) {
    debug_print_backtrace();
    debug_print_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, 1);
    echo implode(' ', array_keys(debug_backtrace()[4])), "\n";
    throw new LogicException('outer', 1, new ErrorException('inner', 2, E_NOTICE, 'other.php', 9));
}
Derived::start(true, Suit::Hearts, new stdClass, named: -3);
