<?php
// Null and illegal offsets, destructuring what is no array, and the key after a negative one.
set_error_handler(function (int $level, string $message) { echo "[$message] "; });
function show(callable $code): void {
    try {
        echo preg_replace("/\s+/", " ", var_export($code(), true)), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

foreach ([null, [], new stdClass] as $offset) {
    foreach ([['' => 1], new ArrayObject(['' => 1]), new SplFixedArray(1), 'text'] as $container) {
        show(fn() => $container[$offset]);
        show(fn() => isset($container[$offset]));
        show(function () use ($container, $offset) { unset($container[$offset]); });
    }
    show(fn() => array_key_exists($offset, ['' => 1]));
}
foreach ([null, false, 1, 1.5, 'text'] as $scalar) {
    show(function () use ($scalar) { [$first] = $scalar; return $first; });
    show(fn() => [...$scalar]);
}
$list = [];
$list[-5] = 'a';
$list[] = 'b';
show(fn() => $list);
