<?php
$source = ['b' => 2, 'a' => 1];
$bag = new ArrayObject($source, ArrayObject::ARRAY_AS_PROPS);
$bag['list'][] = 'nested';
$bag->c = 3;
$bag[] = null;
echo json_encode([$source, $bag, count($bag), isset($bag[0]), $bag->offsetExists(0), $bag->a]), "\n";
echo $bag['missing'] ?? 'default', $bag['missing'], "\n";

$twin = clone $bag;
$twin->ksort(SORT_STRING);
echo json_encode([array_keys((array) $twin), $twin == $bag, $twin == unserialize(serialize($twin))]), "\n";
try {
    $twin->uksort(fn() => $twin['x'] = 1);
} catch (Error $e) {
    echo $e->getMessage(), "\n";
}

$numbers = new ArrayObject([1, 2, 3]);
foreach ($numbers as $index => &$number) {
    if ($index === 0) $numbers[] = 4;
    if ($index === 1) unset($numbers[2]);
    $number *= 2;
}
unset($number);
$iterator = $numbers->getIterator();
$iterator->seek(2);
echo $iterator->key(), "\n";
print_r($iterator);

class Point { public $x = 1; private $secret = 2; }
$view = new ArrayObject($point = new Point);
$view['x'] = 5;
echo $point->x, ' ', count($view), ' ', json_encode(iterator_to_array($view)), "\n";

class Shouting extends ArrayIterator {
    public function current(): mixed { return strtoupper(parent::current()); }
    public function offsetGet($key): mixed { return "<$key>"; }
}
$loud = new Shouting(['a', 'b']);
echo implode(' ', [...$loud, $loud[0]]), ' ', $loud->serialize(), "\n";
