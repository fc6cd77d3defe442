<?php
$text = str_repeat('é=', 12) . " \r\nend";
echo json_encode(quoted_printable_encode($text)), "\n";
var_dump(quoted_printable_decode(quoted_printable_encode($text)) === $text, quoted_printable_decode("a= \nb=4"));
echo convert_uuencode($text), convert_uuencode('');
var_dump(convert_uudecode(convert_uuencode($text . $text)) === $text . $text, @convert_uudecode('M!!'));
echo implode(' ', array_map(metaphone(...), ['Thompson', 'Knight', 'laugh', 'science', 'Xavier', 'dumb', 'edge'])), "\n";
echo metaphone('Wrestling', 3), "\n";
