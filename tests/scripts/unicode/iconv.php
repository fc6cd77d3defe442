<?php
set_error_handler(fn($severity, $message) => print "$message\n");
echo bin2hex(iconv('UTF-8', 'Windows-1250', 'Łódź')), ' ', iconv('UTF-8', 'ASCII//IGNORE', 'aéb'), ' ',
    iconv('UTF-8', 'ASCII//TRANSLIT', '5 €'), "\n";
var_dump(strlen(iconv('UTF-8', 'UTF-16LE', str_repeat('€', 3000))));
var_dump(iconv('UTF-8', 'ASCII', 'é'), iconv('UTF-8', 'UTF-16LE', "\xC3"), iconv('UTF-8', 'nonesuch', 'a'));
var_dump(iconv_strlen('añb'), iconv_substr('añbñ', -3, 2), iconv_strpos('añbñ', 'ñ', 2), iconv_strrpos('añb', 'ñ'));

echo $field = iconv_mime_encode('Subject', str_repeat('Grüße ', 9), ['line-break-chars' => "\n"]), "\n";
echo json_encode(iconv_mime_decode_headers("$field\nTo: a\nTo: =?ISO-8859-1?Q?Zo=EB?= <z>\n\nBody: no")), "\n";

$output = fopen('php://output', 'w');
stream_filter_append($output, 'convert.iconv.UTF-16BE/UTF-8');
foreach (str_split("\0a\x20\xAC\0\n") as $byte) {
    fwrite($output, $byte);
}
fclose($output);
