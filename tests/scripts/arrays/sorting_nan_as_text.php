<?php
// NAN warns in each comparison that makes text of it, however long the array is.
set_error_handler(function () { $GLOBALS['warnings']++; });
foreach ([5, 300] as $size) {
    foreach ([SORT_STRING, SORT_STRING | SORT_FLAG_CASE] as $flags) {
        $values = [...range(1, $size), NAN];
        $warnings = 0;
        sort($values, $flags);
        echo "$size: $warnings\n";
    }
}
