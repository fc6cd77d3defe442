<?php
// Hooks and initializers that run while temporaries are live.
class Base
{
    public array $list = [];
    public object $part;
}
final class Hooked extends Base
{
    public array $list = [] {
        get => [...parent::$list::get(), new stdClass];
        set { parent::$list::set([str_repeat('s', 2), ...$value]); }
    }
    public string $text = '' { set => $value . str_repeat('t', 2); }
}

$object = new Hooked;
$object->list = [new stdClass, $object->list];
$object->text .= str_repeat('a', 2);
foreach (clone($object, ['text' => str_repeat('c', 2)]) as $name => $value) {
    echo $name, ' ', [$value, new stdClass] |> json_encode(...), "\n";
}

$class = new ReflectionClass(Base::class);
$ghost = $class->newLazyGhost(function (Base $blank) { $blank->part = new ArrayObject([str_repeat('g', 2)]); });
$proxy = $class->newLazyProxy(fn() => clone $ghost);
$proxy->list[] = [new stdClass, $proxy->part];
echo json_encode($proxy), "\n";
