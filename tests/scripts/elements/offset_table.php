<?php
// Each way to use an element, on each kind of container and offset. One digest for each way.
set_error_handler(function (int $level, string $message) { echo "[$message]"; });
$containers = [null, true, 1, 'abc', [[1], 'x' => 's'], new stdClass];
$offsets = [null, true, 0, -7, 7, 1.5, 'x', '1', '1x', '1.5', [], new stdClass];
$uses = [
    'read' => fn($container, $offset) => $container[$offset],
    'coalesce' => fn($container, $offset) => $container[$offset] ?? 'default',
    'isset' => fn($container, $offset) => isset($container[$offset]),
    'assign' => fn($container, $offset) => [$container[$offset] = 'yz', $container],
    'assign undefined' => fn($container, $offset) => [$container[$offset] = $undefined, $container],
    'append text' => fn($container, $offset) => [$container[$offset] .= 5, $container],
    'increment' => fn($container, $offset) => [$container[$offset]++, $container],
    'nested assign' => fn($container, $offset) => [$container[$offset][0] = 1, $container],
    'nested unset' => function ($container, $offset) { unset($container[$offset][0]); return $container; },
    'list' => function ($container, $offset) { [$offset => $element] = $container; return $element; },
];
foreach ($uses as $name => $use) {
    ob_start();
    foreach ($containers as $container) {
        foreach ($offsets as $offset) {
            try {
                echo json_encode($use($container, $offset)), "\n";
            } catch (Error $error) {
                echo $error::class, ': ', $error->getMessage(), "\n";
            }
        }
    }
    $table = ob_get_clean();
    echo $name, ' ', md5($table), "\n";
}
