<?php
class Base { const OPEN = 1; private const HIDDEN = 2; }
class Derived extends Base {
    static function show() { var_dump(constant('parent::OPEN'), defined('static::OPEN'), defined('Base::HIDDEN')); }
}
Derived::show();
$element = 1;
define('Space\LIST', [&$element]);
$element = 2;
var_dump(constant('\SPACE\LIST'), defined('Space\list'), defined('tRuE'), define('E_ALL', 0));
foreach (['MISSING', 'Base::HIDDEN', 'self::OPEN', 'Missing::OPEN'] as $name) {
    try {
        constant($name);
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
