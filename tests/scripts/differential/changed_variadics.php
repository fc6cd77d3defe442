<?php
// A frame remembers what it was passed, whatever happens to the variadic parameter.
function change($first, ...$rest) {
    $rest[] = 'new';
    $rest[0] = 'changed';
    echo implode(',', func_get_args()), "\n";
    array_pop($rest);
    echo implode(',', debug_backtrace()[0]['args']), "\n";
}

function change_and_throw(...$rest) {
    array_push($rest, 'new');
    throw new Exception;
}

foreach ([2, 100] as $count) {
    change(...range(1, $count));
    try {
        change_and_throw(...range(1, $count));
    } catch (Exception $exception) {
        echo implode(',', $exception->getTrace()[0]['args']), "\n";
    }
}
