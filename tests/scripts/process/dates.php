<?php
$format = 'd D j l N S w z W F m M n t L o X x Y y a A B g G h H i s u v e I O P p T Z c r U \Y';
foreach ([0, -1, 951782400, 1609675200, 1735563723, 253402300800, -62198755200, 1 << 50] as $time) {
    echo date($format, $time), "\n";
}
echo gmdate(DATE_COOKIE, 1), "\n";
var_dump(mktime(25, -1, 0, 14, 0, 99), mktime(0, 0, 0, 1, 1, 69), mktime(0, 0, 0, -13, 400, 1600));
var_dump(checkdate(2, 29, 1900), checkdate(2, 29, 2000), checkdate(13, 1, 2000));
var_dump(date_default_timezone_set('Nowhere'), date_default_timezone_set('GMT'), date_default_timezone_get());
echo json_encode(getdate(1000000000)), "\n";
