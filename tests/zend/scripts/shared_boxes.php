<?php
// Whatever PHP code does to two elements that merely share a box, they act as two plain values.
function bump(&$value) { $value++; }

$actions = [
    [1, function (&$t) { $t[0] = 2; }],
    [1, function (&$t) { $t[0] += 2; }],
    [1, function (&$t) { $t[0]++; }],
    ['ab', function (&$t) { $t[0] .= 'c'; }],
    ['ab', function (&$t) { $t[0][0] = 'x'; }],
    [null, function (&$t) { $t[0] ??= 1; }],
    [null, function (&$t) { $t[0][] = 1; }],
    [[1], function (&$t) { $t[0][] = 2; }],
    [[1], function (&$t) { $t[0][0] *= 5; }],
    [[[1]], function (&$t) { $t[0][0][0] = 2; }],
    [[1], function (&$t) { unset($t[0][0]); }],
    [[1], function (&$t) { $t[0] = [...$t[0], 2]; }],
    [[1], function (&$t) { $t[0] = array_merge($t[0], [2]); }],
    [[2, 1], function (&$t) { sort($t[0]); }],
    [[2, 1], function (&$t) { array_multisort($t[0]); }],
    [[2, 1], function (&$t) { call_user_func_array('array_multisort', $t); }],
    [[1], function (&$t) { foreach ($t[0] as &$item) $item++; }],
    [1, function (&$t) { $alias = &$t[0]; $alias++; }],
    [1, function (&$t) { $other = 5; $t[0] = &$other; }],
    [1, function (&$t) { $list = [&$t[0]]; $list[0]++; }],
    [1, function (&$t) { [&$first] = $t; $first++; }],
    [1, function (&$t) { [$t[0]] = [7]; }],
    [1, function (&$t) { foreach ([7] as $t[0]); }],
    [1, function (&$t) { foreach ($t as &$item) $item++; }],
    [1, function (&$t) { bump($t[0]); }],
    [1, function (&$t) { $name = 'bump'; $name($t[0]); }],
    [1, function (&$t) { bump(...$t); }],
    [1, function (&$t) { @call_user_func_array('bump', $t); }],
    [1, function (&$t) { @array_map('bump', $t); }],
    [1, function (&$t) { @array_filter($t, 'bump'); }],
    [1, function (&$t) { array_walk($t, 'bump'); }],
    [[1], function (&$t) { array_walk_recursive($t, 'bump'); }],
    [1, function (&$t) { extract($t, EXTR_REFS | EXTR_PREFIX_ALL, 'v'); $v_0++; }],
    [1, function (&$t) { extract($t, EXTR_PREFIX_ALL, 'v'); $v_0++; }],
    [1, function (&$t) { $first = function &() use (&$t) { return $t[0]; }; $alias = &$first(); $alias++; }],
    [1, function (&$t) { foreach ((function &() use (&$t) { yield $t[0]; })() as &$item) $item++; }],
    [1, function (&$t) { $t = (object) $t; $t->{0}++; }],
    [[1], function (&$t) { $t = (object) $t; $t->{0}[] = 2; }],
    [1, function (&$t) { $t = new ArrayObject($t); $t[0]++; $t[1] = 7; }],
    [[1], function (&$t) { $t = new ArrayObject($t); $t[0][] = 2; }],
    [1, function (&$t) { $t = SplFixedArray::fromArray($t); $t[0] = 2; }],
    [1, function (&$t) { $t = array_reverse(array_values($t)); $t[0]++; }],
    [[1], function (&$t) { $t = array_replace_recursive($t, [[2]]); }],
    [1, function (&$t) { $t = unserialize(serialize($t)); $t[0]++; }],
    [1, function (&$t) { $copy = $t; $copy[0]++; }],
    [1, function (&$t) { unset($t[1]); $copy = $t; $t[0]++; $t[] = $copy; }],
    [1, function (&$t) { ob_start(); var_dump($t); $t = ob_get_clean(); }],
];

foreach ($actions as $number => [$value, $action]) {
    // Twice, since a site caches what it has seen.
    for ($round = 0; $round < 2; $round++) {
        $shared = twins($value);
        $plain = [$value, $value];
        if (state_at($shared, 0) !== '2') echo "$number: not shared\n";
        $action($shared);
        $action($plain);
        if (serialize($shared) !== serialize($plain)) echo "$number: ", serialize($shared), ' and ', serialize($plain), "\n";
    }
}
echo count($actions), " actions\n";

echo "Writes from C never reach another owner\n";
$list = [1, '2', [3]];
$twins = twins(4);
$text = str_repeat('ab', 2);
echo json_encode([append($list, 4), double_all($list), $list, double_all($twins), $twins, rotate($text), $text, rotate('a'), 'a']), "\n";
$copy = $list;
$bound = &$list[0];
double_in_place($list);
echo json_encode([$list, $copy, $bound]), "\n";
$nested = $copy = ['inner' => [1]];
push_inside($nested, 2);
echo json_encode([$nested, $copy]), "\n";
