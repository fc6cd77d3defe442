<?php
$object = new stdClass;
$weak = WeakReference::create($object);
var_dump($weak === WeakReference::create($object), $weak->get() === $object);

$map = new WeakMap;
$other = new stdClass;
$map[$object] = [1];
$map[$object][] = 2;
$map[$other] = 0;
$map[$other]++;
$map[new stdClass] = 'gone at once';
print_r($map);
var_dump(count($map), isset($map[$other]), empty($map[$other]), $map[$weak] ?? 'absent');

$copy = clone $map;
foreach ($map as $key => &$value) {
    $value = 'changed';
}
unset($key, $value, $object);
var_dump($weak->get(), count($copy), $copy[$other], $map[$other]);

echo "-- entries can go during a loop\n";
$keys = [new stdClass, new stdClass, new stdClass];
$map = new WeakMap;
foreach (array_keys($keys) as $index) {
    $map[$keys[$index]] = $index;
}
foreach ($map->getIterator() as $index) {
    echo $index, "\n";
    unset($keys[1]);
}

$misuses = [
    fn() => $map[1], fn() => $map[] = 1, fn() => $map[][] = 1, fn() => $map[$other], fn() => $map->field = 1,
    fn() => new WeakReference, fn() => clone $weak, fn() => serialize($map),
];
foreach ($misuses as $misuse) {
    try {
        $misuse();
    } catch (Throwable $error) {
        echo preg_replace('/#\d+/', '#id', $error->getMessage()), "\n";
    }
}
