<?php
// What is inferred from a receiver's class must hold for every subclass, also for one declared later.
class Base
{
    protected int $count = 1;
    public function take(int $number) { return $number; }
    public function make() { return new Base(); }
    private function secret($value) { return 'base'; }
    public function probe(Child $child, Base $sibling) {
        $rows = [];
        return [$child->secret($rows['key'] ?? 0), $rows, $sibling->count];
    }
}
class Child extends Base
{
    public function secret(&$value) { return 'child'; }
}
function run(Base $base, $tested) {
    $extra = 1;
    $result = [$base->take(1, $extra), $extra, is_int($extra), $base->make() instanceof Base];
    $alias = &$tested;
    if (is_int($tested)) {
        $alias = 'changed';
        $result[] = is_int($tested);
    }
    return $result;
}
function closed($handle) { return is_resource($handle) ? [fclose($handle), is_resource($handle)] : 'closed'; }

echo json_encode(run(new Base(), 1)), "\n";
eval('class Late extends Base {
    public function take(int|string $number, &$extra = null, $more = new stdClass()) { $extra = "late"; return $more; }
    public function make() { return 5; }
}');
echo json_encode(run(new Late(), 1)), "\n";
echo json_encode((new Base())->probe(new Child(), new Late())), "\n";
$handle = fopen('php://memory', 'r');
echo json_encode([closed($handle), closed($handle)]), "\n";
