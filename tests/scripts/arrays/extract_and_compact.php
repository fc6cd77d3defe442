<?php
function extracted(int $mode) {
    $known = 'old';
    $count = extract(['known' => 'new', 'fresh' => 1, 7 => 2, 'not valid' => 3, '9lives' => 4], $mode, 'p');
    return get_defined_vars();
}
foreach (range(EXTR_OVERWRITE, EXTR_IF_EXISTS) as $mode) echo json_encode(extracted($mode)), "\n";

function bound() {
    $settings = ['depth' => 1];
    $copy = $settings;
    extract($settings, EXTR_REFS);
    $depth++;
    return compact('settings', ['copy', ['depth', 'missing']]);
}
echo json_encode(bound()), "\n";
