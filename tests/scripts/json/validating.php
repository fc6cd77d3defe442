<?php
foreach (['{"\u0000a": [1]}', '', '[[[1]]]', "\"\xFF\""] as $text) {
    echo json_encode([json_validate($text, 3), json_last_error_msg(), json_validate($text, 9, JSON_INVALID_UTF8_IGNORE)]), "\n";
}
