<?php
set_error_handler(function ($severity, $message) { echo $message, "\n"; });
var_dump(ini_set('date.timezone', 'Nowhere/Town'), ini_get('date.timezone'));
var_dump(ini_set('date.timezone', 'GMT'), date('e T', 0), date_default_timezone_get());
date_default_timezone_set('UTC');
var_dump(date_default_timezone_get());
