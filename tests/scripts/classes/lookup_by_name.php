<?php
// What is remembered of a lookup, even of one that failed, does not outlive a declaration.

function report(): void
{
    $object = new stdClass();
    echo json_encode([class_exists('Late', false), class_exists('\LATE'), class_exists('Alias')]);
    echo json_encode([is_a('Late', 'Alias', true), $object instanceof Late, is_callable(['Late', 'make'])]), "\n";
}

report();
report();
if (true) {
    class Late
    {
        public static function make(): void {}
    }
}
report();
class_alias('Late', 'Alias');
report();

// A name that was looked up may still grow in place.
$name = str_repeat('La', 1) . 't';
var_dump(class_exists($name));
$name .= 'e';
var_dump(class_exists($name));

var_dump(class_exists('Loaded'));
spl_autoload_register(fn ($class) => eval("class $class {}"));
var_dump(class_exists('Loaded', false), class_exists('Loaded'), class_exists('Loaded', false));
