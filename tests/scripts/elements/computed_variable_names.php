<?php
function show(int $suffix) {
    $item1 = 'old';
    $list1 = [];
    ${'item' . $suffix} = 'new';
    ${'list' . $suffix}[] = 1;
    ${'item' . $suffix} .= '!';
    $GLOBALS['total' . $suffix]++;
    echo $item1, ' ', count($list1), "\n";
}
$total1 = 1;
show(1);
echo $total1, "\n";
