<?php
// Every operator on every pair of these values, with its warnings and errors. One digest for each row.
class Named { function __toString(): string { return '12'; } }
enum Suit { case Hearts; }

$values = [
    null, false, true, 0, -1, 7, 64, PHP_INT_MAX, PHP_INT_MIN, 0.0, -0.0, 1.5, -2.0, 1e19, INF, NAN,
    '', '0', '7', ' 7', '7 ', '1.5', '1e3', '7 up', 'abc', 'Az', '9223372036854775808', '9223372036854775809',
    '1e1000', [], [1], ['a' => 1], new stdClass, new Named, Suit::Hearts,
];
$operators = [
    '+' => fn($a, $b) => $a + $b, '-' => fn($a, $b) => $a - $b, '*' => fn($a, $b) => $a * $b,
    '/' => fn($a, $b) => $a / $b, '%' => fn($a, $b) => $a % $b, '**' => fn($a, $b) => $a ** $b,
    '<<' => fn($a, $b) => $a << $b, '>>' => fn($a, $b) => $a >> $b, '|' => fn($a, $b) => $a | $b,
    '&' => fn($a, $b) => $a & $b, '^' => fn($a, $b) => $a ^ $b, '.' => fn($a, $b) => $a . $b,
    '==' => fn($a, $b) => $a == $b, '===' => fn($a, $b) => $a === $b, '<' => fn($a, $b) => $a < $b,
    '<=' => fn($a, $b) => $a <= $b, '<=>' => fn($a, $b) => $a <=> $b,
    '~' => fn($a) => ~$a, '++' => fn($a) => ++$a, '--' => fn($a) => --$a,
    'int' => fn($a) => (int) $a, 'float' => fn($a) => (float) $a, 'bool' => fn($a) => (bool) $a,
    'array' => fn($a) => (array) $a, 'object' => fn($a) => (object) $a,
];

set_error_handler(function (int $level, string $message) { echo "[$level $message]"; });
foreach ($operators as $symbol => $operator) {
    ob_start();
    foreach ($values as $row => $left) {
        foreach ($values as $column => $right) {
            echo "$symbol $row $column ";
            try {
                echo serialize($operator($left, $right)), "\n";
            } catch (Error $error) {
                echo $error::class, ': ', $error->getMessage(), "\n";
            }
        }
    }
    $table = ob_get_clean();
    echo $symbol, ' ', md5($table), "\n";
}
