<?php
$left = new stdClass;
$left->self = $left;
$right = new stdClass;
$right->self = $right;
var_dump($left == $left);
var_dump($left == $right);
