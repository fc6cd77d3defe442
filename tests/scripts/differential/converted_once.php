<?php
// An operand that is used twice is converted, and warned of, once.
set_error_handler(function ($level, $message) { echo $message, "\n"; });
$list = [1];
$list .= $list;
$object = new class { function __toString() { echo "called\n"; return 'ab'; } };
$object .= $object;
echo "$list $object\n";

$shared = [1];
$alias = &$shared;
$shared .= $shared; // But not through a reference.

$wrapped = new ArrayObject([2]);
$wrapped[0.5]++;
echo $wrapped[0], "\n";
