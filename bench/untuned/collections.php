<?php
// A fluent collection over decoded JSON objects.

final class Collection implements IteratorAggregate, Countable
{
    public function __construct(private array $items) {}

    public function getIterator(): Iterator { return new ArrayIterator($this->items); }
    public function count(): int { return count($this->items); }
    public function all(): array { return $this->items; }
    public function filter(callable $keeps): static { return new static(array_filter($this->items, $keeps, ARRAY_FILTER_USE_BOTH)); }
    public function sum(string $path): int|float { return array_sum($this->map(self::getter($path))->items); }

    public function map(callable $change): static
    {
        $keys = array_keys($this->items);
        return new static(array_combine($keys, array_map($change, $this->items, $keys)));
    }

    public function groupBy(string $path): static
    {
        $groups = [];
        $get = self::getter($path);
        foreach ($this as $item) $groups[$get($item) ?? 'none'][] = $item;
        return (new static($groups))->map(fn($group) => new static($group));
    }

    public function sortBy(string ...$paths): static
    {
        $getters = array_map(self::getter(...), $paths);
        $items = $this->items;
        uasort($items, fn($one, $other) => array_map(fn($get) => $get($one), $getters) <=> array_map(fn($get) => $get($other), $getters));
        return new static($items);
    }

    private static function getter(string $path): Closure
    {
        $steps = explode('.', $path);
        return static fn($item) => array_reduce($steps, fn($value, $step) => $value?->$step, $item);
    }
}

$orders = json_encode(array_map(
    fn($id) => ['id' => $id, 'total' => $id * 53 % 400, 'buyer' => $id % 9 ? ['country' => 'C' . $id % 17, 'age' => 18 + $id % 50] : null],
    range(1, 2000),
));
$digest = 0;
for ($round = 0; $round < 60 * ($argv[1] ?? 1); $round++) {
    $report = (new Collection(json_decode($orders)))
        ->filter(fn($order) => $order->total > $round)
        ->groupBy('buyer.country')
        ->map(fn($group, $country) => (object) ['country' => $country, 'orders' => count($group), 'total' => $group->sum('total')])
        ->sortBy('orders', 'total');
    $digest ^= crc32(json_encode($report->all()));
}
echo $digest, "\n";
