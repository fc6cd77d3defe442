<?php
// A handler that runs in the middle of a nested write frees or moves the container. PHP reads freed memory on
// many of these. Each must end, and leave values that can be walked and freed.
class Text {
    function __toString() { meddle(); return 't'; }
}
function one() { return 1; }
function meddle() {
    global $a, $way;
    if ($way == 'drop') $a = null;
    if ($way == 'grow') for ($i = 0; $i < 70; $i++) $a[] = $i;
    if ($way == 'replace') foreach ($a as $key => $_) $a[$key] = 7;
}
set_error_handler(function () { meddle(); });

$writes = [
    '$a[0][$u] .= "x"', '$a[0][9] .= $t', '$a[0][1.5] += 1', '$a[0][1] = &one()', '$a[0][$u][1] = 1',
    '$a[1]->p = $u', '$a[1]->$u[1] = 1', '$a[1]->p .= $u', '$a[1]->$u++', '$a[1]->p = &one()', 'unset($a[1]->$u)',
    '$a[2][$u] = "x"', '$a[2][1] = "xy"', '$a[2][40] = $t', '$a[2]["90x"] = "x"',
    '$a[3][1] .= "x"', 'unset($a[3][$u][1])', '$a[4][$u] .= 1', 'unset($a[4][$u][1])', '$a[5][$u] .= 1',
    '$a[6][$u][1] = 1', '$a[6][9][1]++',
];
foreach (['drop', 'grow', 'replace'] as $way) {
    $ended = 0;
    foreach ($writes as $write) {
        $t = new Text;
        $a = [[1, "$way."], (object) ['p' => "$way."], "$way.", false, null, 5, new ArrayObject([[$way]])];
        try { eval("$write;"); } catch (Error) {}
        $ended += unserialize(serialize($a)) == $a;
    }
    echo "$way: $ended\n";
}

// A write to a string still lands when the handler only moves its place.
$way = 'grow';
$a = ["$way."];
$a[0][7] = 'xy';
var_dump($a[0]);

$wrapped = new ArrayObject(['x' => "$way."], ArrayObject::ARRAY_AS_PROPS);
$wrapped->x .= new class {
    function __toString() { $GLOBALS['wrapped']->exchangeArray([]); return 'on'; }
};
var_dump($wrapped->x);
