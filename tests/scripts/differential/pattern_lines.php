<?php
// The line of a missing key in a pattern that spans lines depends on the kind of the target before it.
class Holder { public $value; public static $shared; }
$holder = new Holder;
[
    $plain,
    $list[0],
    $holder->value,
    Holder::$shared,
    $last,
] = array_merge(
    [],
);
