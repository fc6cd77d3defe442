<?php
// What is learnt from one object of a class must not mislead about the next.

class Base
{
    private $hidden = 'base';
}

class Item extends Base
{
    public $first = 1;
    protected $second = 'two';
    private $hidden = [3];
    public int $late;
}

class Meddler
{
    public function __construct(public $target)
    {
    }

    public function __serialize(): array
    {
        $this->target->second = 'changed';
        return [];
    }
}

class Pair
{
    public $first;
    public $second = 'original';
}

class Sleeper extends Base
{
    public static array $names;
    public $open = 1;
    protected $kept = 2;
    private $own = 3;
    public int $unset;

    public function __sleep()
    {
        return self::$names;
    }
}

function show(mixed $value): void
{
    echo strtr(serialize($value), "\0", '~'), "\n";
}

$late = new Item();
$late->late = 4;
show(unserialize(serialize([new Item(), $late, new Item(), $late])));
show(unserialize('a:3:{i:0;O:4:"Pair":2:{s:5:"first";i:1;s:6:"second";i:2;}'
    . 'i:1;O:4:"pair":2:{s:6:"second";i:3;s:5:"first";i:-4;}i:2;O:4:"Pair":2:{s:6:"second";b:1;s:6:"second";N;}}'));
show(unserialize('O:4:"Pair":2:{s:6:"second";s:1:"x";s:5:"first";R:2;}'));
echo get_class(unserialize('O:4:"Pair":0:{}', ['allowed_classes' => false])), "\n";
var_dump(@unserialize('O:4:"Pair":1:{s:6:"second";s:9:"x";}'), error_get_last()['message']);

$pair = new Pair();
$pair->first = new Meddler($pair);
show($pair);

$choices = [['own', 'open', 'kept'], ['open', 'open'], ['unset', 'kept'], ['hidden'], ["\0Base\0hidden"]];
foreach ($choices as Sleeper::$names) {
    @show(new Sleeper());
}

$many = array_map(fn() => new stdClass(), range(1, 12));
show([...$many, $many[0], $many[7], $many[11]]);
