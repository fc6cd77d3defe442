<?php
$object = new stdClass;
$object->number = 1;
$object->name = 'literal';
$alias = &$object->number;
ob_start();
debug_zval_dump($object, [], 0.5);
// How many copies are counted depends on the optimizer.
echo preg_replace('/refcount\(\d+\)/', 'refcount', ob_get_clean());
