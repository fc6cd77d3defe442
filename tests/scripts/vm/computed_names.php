<?php
// A write through a name or class that is computed lands in the variable, though the name is freed first.
class Registry
{
    public static $items = [];
}

$suffix = 'istry';
("Reg" . $suffix)::$items[] = 1;
(new Registry)::$items[] = 2;
${'l' . $suffix}[] = 3;
echo json_encode([Registry::$items, $listry]), "\n";
