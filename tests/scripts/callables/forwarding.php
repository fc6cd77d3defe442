<?php
function describe($first, $second = 'default', ...$rest) {
    return json_encode([$first, $second, $rest]) . "\n";
}
echo call_user_func('describe', 1, second: 2, extra: 3);
echo call_user_func_array('describe', ['second' => 2, 'first' => 1]);

function bump(&$counter) { $counter++; }
$counter = 0;
call_user_func('bump', $counter);
call_user_func_array('bump', [&$counter]);
var_dump($counter);

class Base {
    static function who() { return static::class . "\n"; }
}
class Derived extends Base {
    static function test() {
        echo call_user_func('Base::who'), forward_static_call('Base::who');
        echo forward_static_call_array(['Base', 'who'], []);
    }
}
Derived::test();
try {
    forward_static_call('Base::who');
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
var_dump(function_exists('\DESCRIBE'), function_exists('echo'));
