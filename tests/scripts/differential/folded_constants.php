<?php
// What PHP does and does not work out before a script runs.
function attempt(Closure $code) {
    try {
        $code();
    } catch (Error $e) {
        echo $e->getMessage(), "\n";
    }
}

// A bad item is a compile error only in an array that is constant throughout.
attempt(fn ($last = 1) => [...1, $last]);
attempt(fn ($key = 1) => [[1] => 2, $key => 1]);

// A constant array is converted before the other operand is read.
echo $undefined . [1], "\n";

// Literals are joined while parsing.
function joined_names() {
    ${'v' . 1} = 1;
    $later = 2;
    echo json_encode(get_defined_vars()), "\n";
}
joined_names();
attempt(fn () => assert('a' . 1 . 'b' === 'c'));

// Only the place of the first digit tells on which side of a float's range a number lies.
$zeros = str_repeat('0', 400);
var_dump(eval("return 1{$zeros}e-5;"), eval("return 0.{$zeros}1e5;"));
