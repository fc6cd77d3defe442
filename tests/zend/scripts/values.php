<?php
final class Named { public $open = 1; protected $guarded = [2]; private $own = 3; function __toString() { return 'named'; } }

scalars(1, 2.5, true, 'text');
scalars('12', '1e2', 'x', 4.5, null, new Named);
scalars(3.9, null, 0, null, '7 days');
scalars(1, 2);
scalars(1, 2, 3, 4, 5, 6, 7);
scalars('many', 2, 3, 4);
scalars(1, [], 3, 4);
scalars(1, 2, STDIN, 4);
scalars(1, 2, 3, new stdClass);
scalars(1, 2, 3, 4, 5, "a\0b");
containers(new Named, new ArrayObject, 'RangeException');
containers([1], null);
containers(1);
containers([], new Named);
containers([], null, 'Named');
echo json_encode([types_between(1, 2), types_between(1, null, 1.5, [], STDIN, 2)]), "\n";
echo json_encode([old_style_sum('1.5', 2), Probe\sum(1, 2), older_sum(2, 2), old_style_sum(1)]), "\n";
try {
    old_style_sum([], 1);
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}

foreach ([null, '12 monkeys', 2.5, [7]] as $value) {
    echo json_encode(array_map(fn ($type) => @convert($value, $type), range(0, 6))), "\n";
}

$text = str_repeat('ab', 3);
echo shout($text), ' ', shorten($text), ' ', scribble($text), " $text ", shout("$text."), ' ', shorten("$text.."), "\n";

$cycle = [1];
$cycle['self'] = &$cycle;
$object = new stdClass;
$object->self = $object;
echo outline([new Named, 'k' => [null, 1.5]]), "\n", outline($cycle), "\n", outline($object), "\n";
echo json_encode(build()), "\n", json_encode(give_away()), "\n";
$first = ['b' => 3, 9 => 1, 'z' => 0, 'c' => 1];
echo json_encode([tidy($first, ['b' => 8, 'n' => null, 'f' => false], false), tidy($first, [2], true), $first]), "\n";
own_table();
echo encode('a?', 1.5), ' ', json_encode(nest(3, false)), ' ', outline(nest(1, true)), "\n";

// Nothing is left behind, in memory from emalloc() either.
$before = 0;
for ($i = 0; $i < 100; $i++) {
    outline(build());
    tidy([3, 0, 'a' => 'x'], [1, 2, 5], true);
    map(fn ($item) => shout($item), ['a', 'b']);
    if ($i === 0) $before = memory_get_usage();
}
echo memory_get_usage() - $before, " bytes stay\n";
