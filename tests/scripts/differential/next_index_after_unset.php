<?php
// A list that grows again below the keys it once had goes on from there.
$list = [1, 2, 3, 4, 5];
unset($list[4], $list[3], $list[2], $list[1]);
$list[2] = 'a';
$list[] = 'b';
echo json_encode($list), "\n";

$list = [1, 2, 3];
unset($list[2]);
$list[] = 'c';
echo json_encode($list), "\n";

$map = ['k' => 0, 1, 2, 3];
unset($map[2], $map[1]);
$map[1] = 'a';
$map[] = 'b';
echo json_encode($map), "\n";
