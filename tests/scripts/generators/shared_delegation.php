<?php
// Several generators take their values from the same inner one.
function source(bool $throws) {
    yield 1;
    yield 2;
    if ($throws) throw new Exception('from the source');
    return 'returned';
}
function relay(string $name, iterable $inner) {
    try {
        $result = yield from $inner;
        echo "$name got ", json_encode($result), "\n";
    } catch (Throwable $error) {
        echo "$name caught ", get_class($error), ' in ', $error->getTrace()[0]['function'], "\n";
    }
    yield "$name alone";
}

foreach ([false, true] as $throws) {
    $source = source($throws);
    $middle = relay('middle', $source);
    $generators = [relay('left', $middle), relay('right', $middle), relay('side', $source), $middle];
    for ($round = 0; $round < 3; $round++) {
        foreach ($generators as $generator) {
            echo json_encode($generator->current()), "\n";
        }
        $generators[$round]->next();
    }
    relay('late', $source)->current();
}

echo "-- a trace shows the chain\n";
function tracer() {
    debug_print_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS);
    yield;
}
relay('outer', relay('inner', tracer()))->current();

echo "-- exit leaves every generator of the chain without its finally\n";
function leaving() {
    yield;
    exit("exit\n");
}
function guarded() {
    try {
        yield from leaving();
    } finally {
        echo "not reached\n";
    }
}
foreach (guarded() as $_);
