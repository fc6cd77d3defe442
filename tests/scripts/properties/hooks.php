<?php
function attempt(callable $action): void {
    try {
        var_dump($action());
    } catch (Error $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}

interface Named { public string $name { get; } }

class Person implements Named {
    public string $first = 'ada' {
        set(string|Stringable $text) { $this->first = strtolower((string) $text); }
    }
    public string $name { get => ucfirst($this->first) . ' (' . __PROPERTY__ . ')'; }
    public array $tags = [] { &get => $this->tags; }
    public int $age = 0 {
        set => $value >= 0 ? $value : throw new ValueError('negative');
    }
    public $sink { set { echo "sunk $value\n"; } }
    private $secret = 1 { get => $this->secret + 1; }
}

$person = new Person;
$person->first = 'GRACE';
$person->tags[] = 'navy';
$person->age++;
$person->age += 84;
attempt(fn() => $person->name);
attempt(fn() => $person->name = 'x');
attempt(fn() => $person->sink);
attempt(fn() => $person->sink = 'ship');
attempt(fn() => $person->age = -1);
attempt(fn() => $person->age[0] = 1);
attempt(fn() => [isset($person->name), empty($person->tags), $person->name ?? 'none']);
attempt(function () use ($person) { unset($person->age); });
var_dump($person, get_object_vars($person), (array) $person === get_mangled_object_vars($person));
echo json_encode($person), "\n", serialize($person) === serialize(unserialize(serialize($person))), "\n";
var_export($person);
foreach ($person as $name => $value) {
    echo "\n$name: ", json_encode($value);
}
attempt(function () use ($person) { foreach ($person as &$value); });

class Shouter extends Person {
    public string $name { get => strtoupper(parent::$name::get()); }
    public array $tags { &get { $all = parent::$tags::get(); return $all; } }
}
attempt(fn() => (new Shouter)->name);

class Plain implements Named {
    public function __construct(public readonly string $name) {}
}
print_r(new Plain('plain'));

trait Counted {
    public int $reads = 0 { get => ++$this->reads; }
}
$counted = new class { use Counted; };
echo $counted->reads, $counted->reads, "\n";

class Failure extends Exception {
    protected $message { get => "hooked $this->message"; }
}
echo (new Failure('message'))->getMessage(), "\n";
