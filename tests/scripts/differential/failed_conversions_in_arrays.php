<?php
// An element that cannot become a string throws, but the function goes on and warns of later ones.
class Loud {
    function __toString() {
        echo "converted\n";
        return 'loud';
    }
}

function attempt(string $name, callable $call) {
    echo "-- $name\n";
    $result = 'untouched';
    try {
        $result = $call([new stdClass, [1], new Loud]);
    } catch (Exception | Error $e) {
        echo $e->getMessage(), $e->getPrevious() ? ', and another' : '', "\n";
    }
    echo json_encode($result), "\n";
}

$calls = [
    'diff from' => fn($bad) => array_diff($bad, [1]),
    'diff with' => fn($bad) => array_diff(range(1, 20), $bad),
    'diff of one' => fn($bad) => array_diff([1], $bad),
    'diff_assoc' => fn($bad) => array_diff_assoc($bad, [1, 2, 3]),
    'intersect' => fn($bad) => array_intersect($bad, [1]),
    'unique' => fn($bad) => array_unique($bad),
    'fill_keys' => fn($bad) => array_fill_keys($bad, 1),
    'combine' => fn($bad) => array_combine($bad, [1, 2, 3]),
    'sort' => fn($bad) => sort($bad, SORT_STRING),
    'multisort' => fn($bad) => array_multisort($bad, SORT_STRING),
];
foreach ($calls as $name => $call) attempt($name, $call);

set_error_handler(function ($level, $message) {
    echo "handled\n";
    throw new Exception($message);
});
attempt('a handler throws', fn() => array_diff([[1], [2], new Loud], [1]));

$kept = range(1, 20);
try {
    $kept = array_diff($kept, [1, [2], 3]);
} catch (Exception) {
    echo count($kept), "\n";
}
