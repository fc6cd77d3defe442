<?php
function show($first, &$second = null) {
    $first = 'changed';
    $local = 1;
    echo json_encode([func_num_args(), func_get_args(), func_get_arg(0), get_defined_vars()]), "\n";
}
$variable = 2;
show(1);
show(1, $variable, 3);
var_dump(ini_set('precision', '-2'), ini_set('precision', 5), ini_get('precision'), ini_get('unknown'));
ini_restore('precision');
set_include_path('.');
var_dump(ini_get('precision'), ini_set('short_open_tag', '0'), set_include_path(''), get_include_path());
var_dump(ini_parse_quantity('2k'), ini_parse_quantity('0x10M'), ini_parse_quantity('1 xG'), ini_parse_quantity('y'));
var_dump(include 'missing.php');
func_get_args();
