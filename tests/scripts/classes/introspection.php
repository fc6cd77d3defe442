<?php
class Upper {
    public $open = 1;
    protected $guarded = 2;
    private $closed = 3;
    public static $shared = 4;

    private function secret() {}
    function fromInside() { return [get_object_vars($this), get_class_vars(self::class), get_called_class()]; }
}
class Lower extends Upper { public int $late; }

$lower = new Lower;
echo json_encode([get_object_vars($lower), get_mangled_object_vars($lower), $lower->fromInside()]), "\n";
echo json_encode([get_parent_class($lower), get_parent_class('Upper'), get_class_vars('Lower')]), "\n";
echo json_encode([method_exists($lower, 'SECRET'), method_exists('Lower', 'secret')]), "\n";
echo json_encode([property_exists('Lower', 'closed'), property_exists($lower, 'late')]), "\n";
echo json_encode([is_a('Lower', 'Upper'), is_a('Lower', 'Upper', true), is_subclass_of($lower, 'Lower')]), "\n";

var_dump(class_alias('Lower', 'Other'), class_alias('Upper', 'other'), new Other instanceof Lower);
echo implode(' ', array_slice(get_declared_classes(), -3)), "\n";

$first = function ($name) { echo "first $name\n"; };
$once = function ($name) use (&$once) { echo "once $name\n"; spl_autoload_unregister($once); };
spl_autoload_register(function ($name) { echo "last $name\n"; class_exists($name); });
spl_autoload_register($first, true, true);
spl_autoload_register($first);
spl_autoload_register($once);
var_dump(class_exists('\Some\Name'), interface_exists('not a name'), count(spl_autoload_functions()));
var_dump(class_implements('Nothing'));
