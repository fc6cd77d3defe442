<?php
// An append that passes the memory limit leaves the old value.
ini_set('memory_limit', '16M');
ini_set('display_errors', '0');
ini_set('log_errors', '0');
$log = '';
register_shutdown_function(function () { var_dump(strlen($GLOBALS['log']) > 1000000); });
while (true) $log .= str_repeat('x', 100000);
