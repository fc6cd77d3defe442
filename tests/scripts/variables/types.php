<?php
$closed = fopen('php://memory', 'r');
fclose($closed);
$tests = ['is_null', 'is_bool', 'is_int', 'is_float', 'is_string', 'is_array', 'is_object', 'is_scalar',
          'is_numeric', 'is_resource', 'is_iterable', 'is_countable', 'is_callable'];
foreach ([null, true, 1, 1.5, '1e3 ', 'pi', [], new class extends Exception {}, new WeakMap, STDIN, $closed] as $value) {
    echo gettype($value), ', ', get_debug_type($value), ': ';
    echo implode(' ', array_filter($tests, fn($test) => $test($value))), "\n";
}

foreach ([['0x1A', 16], ['0x1A', 0], ['012', 0], ['-0b11', 0], ['0o17', 8], [' 0b1', 2], ['zz', 36], ['1', 99], [42, 8]] as [$text, $base]) {
    echo intval($text, $base), ' ';
}
echo "\n";

foreach (['INT', 'double', 'boolean', 'string', 'array', 'object', 'null', 'resource', 'number'] as $type) {
    $value = '12.5 apples';
    try {
        settype($value, $type);
        echo json_encode($value), "\n";
    } catch (ValueError $error) {
        echo $error->getMessage(), "\n";
    }
}
