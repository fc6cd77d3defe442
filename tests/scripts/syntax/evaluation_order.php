<?php
function say($value) {
    echo is_scalar($value) ? $value : 'array', ' ';
    return $value;
}

$grid = [];
$grid[say('row')][say('column')] = say('value');
$grid[say('row')][say('column')] ??= say('unused');
$grid[say('row')][say('other')] ??= say('default');
[say('x') => $first, say('y') => $second] = say(['x' => 1, 'y' => 2]);
echo "\n";

$nothing = null;
var_dump($nothing?->method(say('skipped'))->field[say('skipped')], isset($nothing?->field));

$list = [1, 2];
$list[] = $list;
[$list[0], $list[1]] = [$list[1], $list[0]];
[$list, $copy] = $list;
echo json_encode([$grid, $list, $copy]), "\n";

$pair = [1, [2]];
[&$left, [&$right]] = $pair;
$left++;
$right++;
echo json_encode($pair), "\n";
