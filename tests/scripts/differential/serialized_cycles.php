<?php
// An array that is met again on the way through an object is written again.
$object = new stdClass;
$list = [[$object]];
$object->again = [$list];
echo serialize([$list]), "\n";

function holding_itself(): array {
    $array = [1];
    $array[] = &$array;
    return $array;
}
echo serialize(holding_itself()), "\n";
