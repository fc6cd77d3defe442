<?php
const LIMIT = 8;
putenv('CALF_INI_HOME=/srv');
$text = <<<'INI'
; A comment
plain = some words   ; and another
quoted = "a \"b\" ; c" 'd'
path = "C:\dir\"
switch = On
nothing = null
numbers[] = 12
numbers[] = 012
numbers[half] = 0.5
mask = LIMIT | 3 & ~1
[first section]
home = ${CALF_INI_HOME}/www
other = "${CALF_INI_UNSET:-none at all}"
blank = ''
empty =
INI;
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) {
    echo json_encode(parse_ini_string($text, true, $mode)), "\n";
}
$file = tempnam(sys_get_temp_dir(), 'ini');
file_put_contents($file, "\u{FEFF}[a]\r\nb=1\r\n[c]\r\nb=2");
echo json_encode(parse_ini_file($file)), "\n";
unlink($file);

set_error_handler(fn($severity, $message) => print $message);
parse_ini_string("a = (1\n");
parse_ini_string("a = 1\nb = \"open");
parse_ini_string("[section\n");
parse_ini_string("yes = 1");
parse_ini_string("a[b] c");
parse_ini_string("a = b = c");
