<?php
// Freeing the last version restores the middle one, whose storage then goes back to the longer first one.
$first = range(1, 2000);
$list = array_slice($first, 1);
$list[] = $list;
$list = null;
echo $first[0], ' ', array_sum($first), "\n";
