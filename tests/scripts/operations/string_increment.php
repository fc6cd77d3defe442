<?php
foreach (['', 'a', 'z', 'Zz', 'a9', '9z', 'z-z', 'z-', '9', '1.5', '9223372036854775807'] as $text) {
    $next = $previous = $text;
    $next++;
    $previous--;
    echo json_encode([$text, $next, $previous]), "\n";
}
