<?php
$ages = ['ann' => 17, 'bob' => 34, 'cy' => 51];
$adult = fn($age) => $age >= 18;
var_dump(array_find($ages, $adult), array_find_key($ages, fn($age, $name) => $name > 'bz'), array_find([], $adult));
var_dump(array_any($ages, $adult), array_all($ages, $adult), array_all([], $adult));
var_dump(array_first($ages), array_last($ages), array_last([]));
var_dump(array_find($ages, function ($age) use (&$ages) {
    $ages = [];
    return $age > 40;
}));
