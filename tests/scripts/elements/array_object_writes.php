<?php
$object = new ArrayObject;
unset($object['missing']['inner']);
$object['count']++;
$object['list'][] = 1;
$object['list'][0]++;
unset($object['list'][5]);
echo json_encode($object), "\n";
