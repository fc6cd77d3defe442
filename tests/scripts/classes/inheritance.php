<?php
interface Shape { const SIDES = 0; function area(): int|float; }
interface Named { function name(): string; }
interface Polygon extends Shape, Named {}

abstract class Base implements Polygon {
    public $first = 'base';
    protected $second = [1];
    private $secret = 'base secret';
    protected static $made = 0;
    const LABEL = self::class . '!';

    function name(): string { return static::class; }
    function baseSecret() { return $this->secret; }
    static function make(): static { static::$made++; return new static; }
    static function made() { return static::$made; }
}

class Square extends Base {
    public $third = parent::LABEL;
    public $second = [2];
    private $secret = 'square secret';
    const SIDES = 4;

    function area(): int { return 9; }
    function ownSecret() { return $this->secret; }
    function __toString() { return 'square'; }
}

class Counted extends Square { protected static $made = 100; }

$square = Square::make();
var_dump($square, $square->baseSecret(), $square->ownSecret(), Square::SIDES, Base::SIDES);
Counted::make();
var_dump(Base::made(), Square::made(), Counted::made());
echo implode(' ', class_implements($square)), "\n";
echo implode(' ', class_implements('Counted')), "\n";
echo implode(' ', class_parents('Counted')), "\n";
echo implode(' ', get_class_methods('Square')), "\n";

foreach (['Base', 'Shape', 'Missing'] as $name) {
    try {
        new $name;
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

try {
    class Orphan extends Absent {}
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
var_dump(class_exists('Orphan'));
