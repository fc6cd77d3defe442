<?php
// An element that is read and overwritten in place still obeys copies, subclasses and the collector.

class Doubling extends ArrayObject
{
    public function offsetGet(mixed $key): mixed
    {
        return 2 * parent::offsetGet($key);
    }
}

class Secretive extends ArrayObject
{
    public function offsetExists(mixed $key): bool
    {
        return false;
    }
}

function bump(ArrayObject $list): void
{
    for ($i = 0; $i < 3; $i++) {
        $list[$i] = $list[$i] + 1;
        echo $list[$i] ?? 'none', isset($list[$i]) ? '! ' : '? ';
    }
    echo json_encode($list->getArrayCopy()), "\n";
}

$shared = 5;
$array = [1, &$shared, 3];
foreach ([new ArrayObject($array), new Doubling([1, 2, 3]), new Secretive([1, 2, 3])] as $list) {
    bump($list);
}
echo json_encode($array), "\n";

$list = new ArrayObject([0]);
$list[0] = $list;
$watcher = WeakReference::create($list);
unset($list);
gc_collect_cycles();
var_dump($watcher->get());
