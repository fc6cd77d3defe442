<?php
// A foreach by reference starts over on a new array, and goes on in a copy of its own, also if calf reuses one.
function count_rounds(callable $label, string $how) {
    $list = [1, 2, 3];
    $rounds = 0;
    foreach ($list as &$item) {
        if (++$rounds == 8) break;
        if ($how == 'plus') $list = $list + [1];
        if ($how == 'spread') $list = [...$list, 4];
        if ($how == 'merge') $list = array_merge($list, []);
        if ($how == 'replace') $list = array_replace($list, [5]);
        if ($how == 'splice') array_splice($list, -1, 1, [6, 7]);
        if ($how == 'unshift') array_unshift($list, 0);
    }
    echo $label($how), ": $rounds\n";
}
foreach (['plus', 'spread', 'merge', 'replace', 'splice', 'unshift'] as $how) count_rounds('ucfirst', $how);
