<?php
// A foreach by reference leaves an undefined variable undefined.
function walk() {
    foreach ($missing as &$item) {
        echo $item;
    }
    var_dump($missing);
}
walk();
