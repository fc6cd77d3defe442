<?php
// A lock that is released when its object is freed. When an expression throws halfway, the values that it
// has made so far are in no variable, and they are still freed before the handler runs. The live ranges
// that see to this are in:
//
//     calf --dump examples/unwinding.php

final class Lock
{
    public function __construct(private string $name)
    {
        echo "  lock $name\n";
    }

    public function __destruct()
    {
        echo "  unlock $this->name\n";
    }
}

function transfer(Lock $from, Lock $to, int $amount): void
{
    echo "  move $amount\n";
}

foreach ([25, -1] as $amount) {
    echo "Transfer of $amount:\n";
    try {
        transfer(new Lock('savings'), new Lock('current'), $amount > 0 ? $amount : throw new RangeException('not positive'));
    } catch (RangeException $error) {
        echo "  refused: {$error->getMessage()}\n";
    } finally {
        echo "  done\n";
    }
}
