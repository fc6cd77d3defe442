<?php

// The conversion is finished even if the error handler or __toString() throws.
set_error_handler(fn(int $severity, string $message) => throw new Exception($message));

function convert(mixed &$variable, string $type): void
{
    try {
        settype($variable, $type);
    } catch (Throwable $thrown) {
        for (; $thrown; $thrown = $thrown->getPrevious()) {
            echo $thrown->getMessage(), "\n";
        }
    }
    echo serialize($variable), "\n";
}

class Unprintable
{
    public function __toString(): string
    {
        throw new Exception('Not printable');
    }
}

class Holder
{
    public function __construct(public object $held) {}
}

foreach (['int', 'float', 'string', 'unknown'] as $type) {
    foreach ([new stdClass(), new Unprintable(), [1]] as $value) {
        convert($value, $type);
    }
}
$holder = new Holder(new stdClass());
convert($holder->held, 'int');
