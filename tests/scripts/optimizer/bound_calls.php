<?php
// Binding a call early changes nothing that a script can see.
namespace App;

function bump(&$number) { $number++; }
function same($value) { return $value; }
function &counter() { static $count = 0; return $count; }

class Base
{
    public function run() {
        $rows = [];
        $this->extra(1, $rows['extra']);
        $this->hidden($rows['hidden']);
        static::build($rows['built']);
        return $rows;
    }
    public function extra($first) {}
    private function hidden(&$slot) { $slot = 'base'; }
    protected static function build(&$slot) { $slot = 'base'; }
}
class Child extends Base
{
    public function extra($first, &$second = null) { $second = 'child'; }
    public function hidden($slot) {}
    protected static function build(&$slot) { $slot = 'child'; }
}

function references() {
    $rows = ['count' => 1];
    bump($rows['count']);
    bump(counter());
    return [same($rows['count']), same(counter()), same(value: $rows)];
}
function hiddenLate() {
    function strrev($text) { return 'mine'; }
    return strrev('ab');
}
echo json_encode([references(), hiddenLate(), (new Child())->run()]), "\n";
