<?php
function attempt(callable $action): void {
    try {
        echo json_encode($action()), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

class Order {
    public private(set) int $total = 0;
    public protected(set) array $lines = [];
    public private(set) object $notes;
    public readonly int $number;
    public private(set) static int $count = 0;

    public function __construct() {
        $this->notes = new stdClass;
        $this->number = ++self::$count;
    }
    public function __clone() {
        $this->number = ++self::$count;
        attempt(fn() => $this->number = 0);
    }
    public function renumbered(int $number): static { return clone($this, ['number' => $number, 'total' => '7']); }
}

class Rush extends Order {
    public function fill(): array {
        $this->lines[] = 'express';
        attempt(fn() => $this->total = 1);
        return $this->lines;
    }
}

$order = new Rush;
for ($round = 0; $round < 2; $round++) {
    attempt(fn() => $order->total = 1);
    attempt(fn() => $order->total++);
    attempt(fn() => $order->lines[] = 1);
    attempt(fn() => $order->notes->text = 'fine');
    attempt(fn() => Order::$count = 1);
    attempt(fn() => Order::$count++);
    attempt(function () use ($order) { unset($order->total); });
    attempt(function () use ($order) { $alias = &$order->lines; });
    attempt($order->fill(...));
}
attempt(fn() => clone $order);
attempt(fn() => $order->renumbered(40));
attempt(fn() => clone($order, ['number' => 1]));
attempt(fn() => array_map(clone(...), [$order])[0]->number);
