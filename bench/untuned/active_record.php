<?php
// Models with magic properties, casts and scopes, as in an ORM.

abstract class Model implements JsonSerializable
{
    protected array $casts = [];
    private array $changed = [];

    public function __construct(private array $attributes) {}

    public function __get(string $name): mixed
    {
        if (method_exists($this, $getter = 'get' . ucfirst($name))) return $this->$getter();
        $value = $this->attributes[$name] ?? null;
        if ($value !== null && isset($this->casts[$name])) settype($value, $this->casts[$name]);
        return $value;
    }

    public function __set(string $name, mixed $value): void
    {
        $this->changed[$name] ??= $this->attributes[$name] ?? null;
        $this->attributes[$name] = $value;
    }

    public function __isset(string $name): bool
    {
        return isset($this->attributes[$name]);
    }

    public static function __callStatic(string $name, array $arguments): array
    {
        $field = lcfirst(substr($name, strlen('where')));
        return array_filter($arguments[0], fn(Model $model) => $model->$field == $arguments[1]);
    }

    public function jsonSerialize(): array
    {
        return array_intersect_key($this->attributes, $this->changed);
    }
}

final class Customer extends Model
{
    protected array $casts = ['visits' => 'int', 'active' => 'bool'];

    public function getLabel(): string
    {
        return "$this->name ({$this->city})";
    }
}

$digest = 0;
for ($round = 0; $round < 150 * ($argv[1] ?? 1); $round++) {
    $customers = array_map(
        fn($id) => new Customer(['name' => "n$id", 'city' => 'c' . $id % 7, 'visits' => "$id", 'active' => $id % 3]),
        range(1, 800),
    );
    foreach (Customer::whereActive($customers, true) as $customer) {
        $customer->visits += $round;
        if (!isset($customer->note)) $customer->note = $customer->label;
    }
    $digest ^= crc32(json_encode(Customer::whereCity($customers, 'c3')));
}
echo $digest, "\n";
