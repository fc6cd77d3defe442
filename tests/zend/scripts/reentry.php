<?php
// PHP code that runs in the middle of an extension's work, and changes what that is working on.
final class Meddler
{
    function __construct(private Closure $action) {}
    function __destruct() { ($this->action)(); }
    function __toString() { ($this->action)(); return 'meddler'; }
}

$changes = [
    'replaces' => function (&$list) { $list = [7, 8, 9]; },
    'empties' => function (&$list) { $list = []; },
    'grows' => function (&$list) { if (count($list) < 20) array_push($list, ...range(1, 20)); },
    'shrinks' => function (&$list) { array_pop($list); },
    'binds' => function (&$list) { foreach ($list as &$item); $GLOBALS['bound'] = &$item; },
    'collects' => function (&$list) { gc_collect_cycles(); },
    'calls in' => function (&$list) { double_in_place($list); },
];
foreach ($changes as $name => $change) {
    $list = [1, str_repeat('2', 2), 3];
    walk($list, function ($item) use (&$list, $change) { $change($list); });
    echo "$name: ", count($list), ' ', array_sum($list), "\n";
    unset($list);
}

$list = [];
$list[] = new Meddler(function () use (&$list) { echo 'a destructor sees ', count($list), "\n"; $list[] = 'added'; });
walk($list, fn ($item) => is_object($item) ? 'replaced' : null);
echo json_encode($list), "\n";

$value = new Meddler(function () use (&$value) { echo 'in the middle: ', get_debug_type($value), "\n"; });
stringify($value);
echo "$value\n";

keep(new Meddler(fn () => print json_encode(map('strval', [1])) . "\n"));
keep(new Meddler(fn () => throw new Exception('from a destructor')));
try {
    keep();
} catch (Exception $error) {
    echo $error->getMessage(), "\n";
}

function numbers() { foreach ([1, 2] as $number) yield append([], $number); }
echo json_encode(iterator_to_array(numbers())), "\n";

$long = range(1, 3000);
walk($long, fn ($item) => $item + 1);
echo array_sum($long), "\n";
