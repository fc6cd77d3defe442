<?php
// An arrow function captures the variables that it mentions, and a static property's name is none.
class Holder {
    static $value = 'stdClass';
}
$value = 'value';
var_dump((new ReflectionFunction(fn () => [Holder::$value, new Holder::$value]))->getStaticVariables());
var_dump((new ReflectionFunction(fn () => Holder::$$value))->getStaticVariables());
var_dump((new ReflectionFunction(fn () => Holder::$value()))->getStaticVariables());
