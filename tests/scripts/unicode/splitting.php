<?php
echo json_encode([mb_split(',', 'a,b,,c', 3), mb_split('', 'ab'), mb_split('\s*', 'é b'), mb_split('\w', 'é-ü'), mb_split(',', 'a,b', 0)]), "\n";
var_dump(mb_split('a', "\xff"), mb_regex_encoding(), mb_regex_encoding('ISO-8859-1'), array_map(bin2hex(...), mb_split("\xe9", "a\xe9\xfc")));
var_dump(mb_get_info('internal_encoding'), mb_get_info()['detect_order']);
