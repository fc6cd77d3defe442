<?php
// The sorted elements do not land in an object that was wrapped meanwhile.
$object = new stdClass;
$inner = new ArrayObject([3, 1, 2]);
(new ArrayObject($inner))->uasort(function ($a, $b) use ($inner, $object) {
    $inner->exchangeArray($object);
    return $a <=> $b;
});
var_dump($object);

// A dropped element's destructor finds the array in its new shape.
class Watcher {
    function __construct(private SplFixedArray $array) {}
    function __destruct() { echo 'size ', $this->array->getSize(), "\n"; }
}
$fixed = SplFixedArray::fromArray(range(1, 8));
$fixed[7] = new Watcher($fixed);
$fixed[2] = new Watcher($fixed);
foreach ([7, 2, 4] as $size) $fixed->setSize($size);
echo json_encode($fixed), "\n";
