<?php
class Gauge
{
    public int $plain = 1;
    public private(set) int $limit = 9;
    public int $level = 2 { final get => $this->level * 10; set(int|string $value) => (int) $value; }
    public string $label { get => "level $this->level"; }
    const int|string UNIT = 'bar';
}
$gauge = new Gauge;
foreach (new ReflectionClass($gauge)->getProperties() as $property) {
    echo $property, json_encode([
        $property->getModifiers(), $property->isVirtual(), $property->isPrivateSet(), $property->isFinal(),
        array_keys($property->getHooks()), (string) $property->getSettableType(), $property->getValue($gauge),
    ]), "\n";
}
$level = new ReflectionProperty($gauge, 'level');
$level->setRawValue($gauge, 5);
var_dump($level->getRawValue($gauge), $level->getHook(PropertyHookType::Get)->invoke($gauge));
echo new ReflectionClassConstant($gauge, 'UNIT');
try { $level->name = 'other'; } catch (ReflectionException $e) { echo $e->getMessage(), "\n"; }
