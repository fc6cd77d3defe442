<?php
// One site meets several names and classes, more than once.
set_error_handler(function ($level, $message) { echo "[$message] "; });

class Point
{
    public $x = 1;
    public int $y = 2;
    public readonly array $tags;
    private $hidden = 3;

    public function __construct() { $this->tags = ['t']; }
    public function left() { return 'left'; }
    public static function origin() { return 'origin'; }
    private function secret() { return 'secret'; }
}

class Mirror
{
    public $y = 'mirrored y';
    public $x = 'mirrored x';

    public function __get($name) { return "magic $name"; }
    public function left() { return 'right'; }
    public function __call($name, $arguments) { return "magic $name()"; }
}

function attempt(Closure $action): void
{
    try {
        echo json_encode($action()), ' ';
    } catch (Error $error) {
        echo '<', $error->getMessage(), '> ';
    }
}

$transcripts = [];
for ($round = 0; $round < 3; $round++) {
    ob_start();
    foreach ([new Point, new Mirror, (object) ['x' => 'dynamic', 'y' => null]] as $object) {
        foreach (['x', 'y', 'tags', 'hidden'] as $name) {
            attempt(fn () => $object->$name);
            attempt(fn () => isset($object->$name));
            attempt(function () use ($object, $name) { $copy = clone $object; $copy->$name = '7'; return $copy->$name; });
            attempt(function () use ($object, $name) { $copy = clone $object; $alias = &$copy->$name; $alias = 'a'; return $copy->$name; });
            echo "\n";
        }
        foreach (['le', 'LE', 'origin', 'secret'] as $start) attempt(fn () => $object->{$start . (strlen($start) === 2 ? 'ft' : '')}());
        echo "\n";
    }
    $transcripts[ob_get_clean()] = true;
}
echo implode("or\n", array_keys($transcripts));
