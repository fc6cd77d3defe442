<?php
// An undefined argument is reported on its own line only if the callee is known at compile time.
set_error_handler(function ($level, $message, $file, $line) { echo "$message: $line\n"; });
function earlier($first, $second) {}
class Receiver {
    function __construct($first = null, $second = null) {}
    private function hidden($first, $second) {}
    function open($first, $second) {}
    static function shared($first, $second) {}
    function run() {
        $this->hidden(1,
            $private);
        $this->open(1,
            $public);
        self::shared(1,
            $self);
        self::later(1,
            $self_later);
        static::shared(1,
            $static);
    }
    static function later($first, $second) {}
}
earlier(1,
    $earlier);
later(
    1,
    second: $later
);
pow(1,
    $builtin);
Receiver::shared(1,
    $named_class);
$receiver = new Receiver(1,
    $constructor);
$receiver->run();
function later($first, $second) {}
