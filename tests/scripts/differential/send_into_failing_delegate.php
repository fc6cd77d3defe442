<?php
// What a new delegate throws before its first yield is thrown at the `yield from`.
function failing() { throw new Exception('early'); yield; }
function outer() {
    try {
        yield 1;
        yield from failing();
    } catch (Exception $e) {
        yield 'caught ' . $e->getMessage();
    } finally {
        echo "finally\n";
    }
}
$generator = outer();
echo $generator->send(1), "\n";
$generator->next();
foreach (outer() as $value) echo $value, "\n";

function last_key() { yield PHP_INT_MAX => 1; yield 2; }
foreach (last_key() as $key => $_) echo $key, "\n";
