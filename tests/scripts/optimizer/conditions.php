<?php
function shown($value) {
    echo json_encode($value), ' ';
    return $value;
}

function logical($a, $b, $c) {
    $results = [shown($a) && shown($b), !$a || $b, $a && !$b || shown($c), ($a or $b) && true, $a && false];
    return [...$results, is_string($a) && strlen($a) > 0, (bool) ($a == $b), (string) "$a$b"];
}

function tests(array $list) {
    if (isset($list[0], $list[1])) echo 'both ';
    if (!isset($list[0], $list[2])) echo 'not both ';
    while (isset($list[0], $list[1][0]) || (bool) count($list)) array_pop($list);
}

function choose($condition, $value) {
    $alias = &$value;
    $result = $condition ? $value : $missing;
    $alias = 'changed';
    $value = $condition ? $value : [$value];
    $late = $condition
        ? $missing
        : $absent;
    return $condition ? $result : $unknown;
}

set_error_handler(function ($level, $message, $file, $line) { echo "[$message on line $line] "; });
foreach ([[0, 0, 1], ['a', 0, 0], ['a', 'b', null], [null, 2, []]] as $arguments) {
    echo json_encode(logical(...$arguments)), "\n";
}
tests([1, [2]]);
tests([1, null, 3]);
echo "\n";
var_dump(choose(true, 'first'), choose(false, 'second'));
