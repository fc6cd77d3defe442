<?php
$versions = ['', '1', '1.0', '1.', '1.0-dev', '1.0a1', '1.0b', '1.0RC2', '1.0rc10', '1.0.0', '1.0pl1', '1.10', '1..2', '1_x', 'v1', '.1', '1*2'];
foreach ($versions as $left) {
    foreach ($versions as $right) {
        echo '<=>'[version_compare($left, $right) + 1];
    }
    echo " $left\n";
}
var_dump(version_compare(PHP_VERSION, '8.5.0', 'ge'), extension_loaded('JSON'), extension_loaded('unheard_of'));
