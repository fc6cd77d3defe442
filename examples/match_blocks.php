<?php
// A calculator in postfix notation, written with match blocks. They are calf's own: PHP rejects this file.
//
//     calf examples/match_blocks.php '3 4 + 2 *'

function evaluate(string $expression): int|float|string
{
    $stack = [];
    foreach (explode(' ', $expression) as $word) {
        // A block's value is its last expression. It can also leave the loop or the function.
        $value = match ($word) {
            '' => { continue; }
            '+', '-', '*', '/' => {
                if (count($stack) < 2) {
                    return "$word needs two numbers";
                }
                [$left, $right] = array_splice($stack, -2);
                match ($word) {
                    '+' => $left + $right,
                    '-' => $left - $right,
                    '*' => $left * $right,
                    '/' => {
                        if ($right == 0) {
                            return 'division by zero';
                        }
                        $left / $right
                    }
                }
            }
            default => {
                if (!is_numeric($word)) {
                    return "$word is not a number";
                }
                $word + 0
            }
        };
        $stack[] = $value;
    }
    return count($stack) === 1 ? $stack[0] : count($stack) . ' numbers are left';
}

foreach (array_slice($argv, 1) ?: ['3 4 + 2 *', '1  8 /', '1 +', '1 0 /', 'one'] as $expression) {
    echo $expression, ': ', evaluate($expression), "\n";
}
