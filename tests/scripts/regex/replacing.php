<?php
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_UNICODE), "\n"; }

foreach (['$2$1', '\2\1', '${1}1', '$11', '\$1', '\\\\$1', '\\\\\\\\1', '${1', '$', '\\', '$9', '\x'] as $template) {
    echo $template, ' => ', preg_replace('/(a)(b)/', $template, '<ab>'), "\n";
}
show(preg_replace(['/a/', '/b/', '/c/'], ['b', 'c'], ['k' => 'abc', 5 => 'cab'], -1, $count), $count);
show(preg_replace('/a/', 'x', 'aaa', 2), preg_replace('/a/', 'x', 'aaa', 0), preg_replace('/x*/u', '-', 'éx'));
show(preg_filter('/\d/', '#', ['a1', 'b', 'c2']), preg_filter('/\d/', '#', 'b'));

// A callback may use other patterns, and the same one.
$pattern = '/\((\w*)\)|\w/';
$nested = function ($m) use (&$nested, $pattern) {
    return isset($m[1]) ? '[' . preg_replace_callback($pattern, $nested, $m[1]) . ']' : strtoupper($m[0]);
};
show(preg_replace_callback($pattern, $nested, 'a(bc)d', -1, $count), $count);
show(preg_replace_callback('/b/', fn ($m) => $m[0][1], 'abab', -1, $count, PREG_OFFSET_CAPTURE));
show(preg_replace_callback_array(['/a/' => fn () => 'b', '/b/' => fn () => 'c'], 'ab', -1, $count), $count);
try {
    preg_replace_callback('/a/', fn () => throw new Exception('from the callback'), 'a');
} catch (Exception $e) {
    echo $e->getMessage(), "\n";
}
try { preg_replace('/a/', ['b'], 'a'); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
