<?php
// Each row compares one version with all of them.

$versions = [
    '1', '1.', '1..', '1.0', '1.00', '1-0', '1.0.', '.1', '.', '-1', '+', '1a', '1.a1', '1_b', '1RC2', '1-dev', '1pl', '1#',
    '1.#', '1*2', '1*a', 'a*1', 'v1', '1x', '10', '2', '99999999999999999999', '9223372036854775807', '1 2', '1.0-beta.2',
];
foreach ($versions as $left) {
    echo str_pad($left, 22);
    foreach ($versions as $right) {
        echo '<=>'[version_compare($left, $right) + 1];
    }
    echo "\n";
}
