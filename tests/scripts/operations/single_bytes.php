<?php
// Strings of one byte are ordered without being parsed.
$texts = ['0', '9', ' ', '.', 'a', 'Z', "\xff", "\0", '10', ''];
foreach ($texts as $left) {
    foreach ($texts as $right) {
        echo (int) ($left < $right), (int) ($left <= $right), (int) ("x$left"[-1] >= '5'), ' ';
    }
    echo "\n";
}
