<?php
$object = new ArrayObject([], ArrayObject::ARRAY_AS_PROPS);
$object->text .= 'a';
$object->count++;
$object->list[] = 1;
echo json_encode($object->getArrayCopy()), "\n";
