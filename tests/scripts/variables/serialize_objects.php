<?php
function round_trip($value) {
    $text = serialize($value);
    echo strtr($text, "\0", '~'), "\n";
    $copy = unserialize($text);
    echo serialize($copy) === $text ? '' : "differs\n";
}

enum Suit { case Hearts; }
class Base { private $own = 1; protected $kept = 2; public int $typed; }
class Sleeper extends Base {
    private $mine = 3;
    function __sleep() { return ['mine', 'kept', 'typed', "\0Base\0own"]; }
    function __wakeup() { echo "woke\n"; }
}
class Modern {
    function __construct(public $data) {}
    function __serialize() { return [$this->data, 'key' => 1]; }
    function __unserialize($members) { $this->data = $members[0]; }
}
class Legacy implements Serializable {
    function __construct(public $data) {}
    function serialize() { return serialize($this->data); }
    function unserialize($text) { $this->data = unserialize($text); }
}

$shared = new stdClass;
$number = 1;
round_trip([$shared, $shared, &$number, &$number, Suit::Hearts, Suit::Hearts, -0.0, INF]);
round_trip([&$shared, &$shared, $shared]);
round_trip(new Sleeper);
round_trip([new Modern($shared), $shared]);
round_trip([$shared, new Legacy([$shared, &$number]), new Legacy($shared), &$number]);

echo "-- bad __sleep\n";
class Restless {
    public $field;
    function __construct(private $names) {}
    function __sleep() { return $this->names; }
}
foreach ([null, ['missing'], ['field', 'field'], [1]] as $names) {
    echo serialize(new Restless($names)), "\n";
}

echo "-- incomplete objects\n";
$unknown = unserialize('O:7:"Unknown":1:{s:5:"field";i:1;}');
print_r($unknown);
echo serialize($unknown), "\n";
var_dump($unknown->field);
echo get_class(unserialize(serialize(new Base), ['allowed_classes' => ['stdClass']])), "\n";

echo "-- refusals\n";
$actions = [
    fn() => $unknown->field = 2,
    fn() => $unknown->method(),
    fn() => serialize(new class {}),
    fn() => unserialize('O:7:"Closure":0:{}'),
    fn() => unserialize('O:4:"Suit":0:{}'),
    fn() => unserialize('O:4:"Base":1:{s:5:"typed";s:1:"1";}'),
    fn() => unserialize('N;', ['allowed_classes' => 1]),
    fn() => unserialize('N;', ['max_depth' => -1]),
];
foreach ($actions as $action) {
    try {
        $action();
    } catch (Throwable $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}
