<?php
function attempt(Closure $action) {
    try {
        echo json_encode($action()), "\n";
    } catch (Error $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}
function pair($first, $second = 'default') { return [$first, $second]; }
function bump(&...$counters) {
    foreach ($counters as &$counter) $counter++;
}

attempt(fn() => pair(...['first' => 1], ...[2]));
attempt(fn() => pair(...['first' => 1, 2]));
attempt(fn() => pair(...[1], first: 2));
attempt(fn() => pair(second: 2));
attempt(fn() => pair(1, third: 3));
attempt(fn() => pair(...(fn() => yield 1.5 => 1)()));
foreach ([1, new stdClass] as $unpackable) {
    attempt(fn() => pair(...$unpackable));
}
attempt(fn() => new stdClass(name: 1));
attempt(fn() => array_keys([1], strict: true));

$counters = ['a' => 1, 'b' => 2];
$before = $counters;
bump(...$counters);
echo json_encode([$before, $counters]), "\n";
bump(...new ArrayIterator([1]));

$name = 'compact';
attempt(fn() => $name());
attempt(fn() => $name('name'));
