<?php
class Tag { public function __construct(public string $name) {} }
[$red, $green, $blue] = [new Tag('red'), new Tag('green'), new Tag('blue')];
$all = new SplObjectStorage;
$all[$red] = 1;
$all[$green] = null;
$all[$blue] = 3;
foreach ($all as $index => $tag) {
    $all->setInfo($all->getInfo() + 10);
    echo "$index $tag->name {$all[$tag]}\n";
}
$some = clone $all;
echo json_encode([$some == $all, $some->offsetUnset($green), $some == $all, $all->removeAll($some)]), "\n";
print_r(unserialize(serialize($all)));
$legacy = new SplObjectStorage;
$legacy->unserialize($some->serialize());
echo count($legacy), "\n";

class ByName extends SplObjectStorage {
    public function getHash($tag): string { return $tag->name; }
}
$named = new ByName;
$named[$red] = 'first';
$named[new Tag('red')] = 'second';
echo count($named), ' ', $named[$red], "\n";
try {
    $named[$blue];
} catch (UnexpectedValueException $e) {
    echo $e->getMessage(), "\n";
}
