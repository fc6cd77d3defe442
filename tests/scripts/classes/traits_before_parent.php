<?php

trait Counted {
    public static $count = 0;
    public $label = 'trait';
    abstract function name(): string;
    function greet() { return 'hello ' . $this->name(); }
}
class Base {
    public static $count = 5;
    public $label = 'base';
    function name(): string { return static::class; }
    function greet() { return 'base'; }
}
class Child extends Base {
    use Counted { greet as final; }
}
Child::$count++;
var_dump(Base::$count, Child::$count, new Child, (new Child)->greet(), get_class_methods('Child'));

try {
    class Orphan { use Absent; }
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}

set_error_handler(function ($level, $message) {
    var_dump(class_exists('Loose', false));
    throw new Exception('from the handler');
});
try {
    class Loose implements Countable { function count() { return 3; } }
} catch (Exception $error) {
    echo $error->getMessage(), ' ', count(new Loose), "\n";
}
restore_error_handler();

var_dump(class_alias('ArrayObject', 'Bag'), new Bag instanceof ArrayObject, class_alias('Base', 'Child'));
