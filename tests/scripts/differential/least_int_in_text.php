<?php
// The least int is one only if the text ends with it.
foreach (['', 'x', ' ', '-1'] as $rest) {
    var_dump(@((PHP_INT_MIN . $rest) + 0), @((PHP_INT_MAX . $rest) + 0), (int) (PHP_INT_MIN . $rest));
}
