<?php
// Properties and elements stay whole when the call fails, and their other holders see no change.
function checked(array $list, int $value): array {
    $list[] = $value;
    if ($value % 3 === 2) throw new RangeException();
    return $list;
}
final class Box {
    public array $items = [];
    public static array $all = [];
    public string $text = '';
    public function add(int $value): void { $this->items = checked($this->items, $value); }
    public function grow(int $value): void {
        self::$all['k'] = array_merge(self::$all['k'] ?? [], [$value]);
        $this->text = $this->text . str_repeat('x', 40) . $this->text[0] . $value;
    }
}
function elements() {
    $groups = ['a' => range(1, 2)];
    for ($i = 0; $i < 4; $i++) {
        $before = $groups;
        $groups['a'] = array_merge($groups['a'], [$i]);
        try { $groups['a'] = checked($groups['a'], $i); } catch (RangeException) { echo count($groups['a']), ' '; }
        echo count($before['a']), "\n";
    }
}
$box = new Box;
$box->text = 'a';
for ($i = 0; $i < 6; $i++) {
    try { $box->add($i); } catch (RangeException) { echo json_encode($box->items), "\n"; }
    $box->grow($i);
}
echo json_encode(Box::$all), crc32($box->text), "\n";
elements();
