<?php
// A by-reference argument that stops being an array while a later argument is converted.
set_error_handler(function () use (&$list) { $list = null; });
class Order {
    static function compare($left, $right) { return $left <=> $right; }
    static function sort(&$list) { usort($list, 'self::compare'); }
}
foreach (['sort($list, null);', 'array_splice($list, 0.5);', 'Order::sort($list);'] as $code) {
    $list = [2, 1];
    try { eval($code); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
}
