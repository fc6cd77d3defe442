<?php
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_UNICODE), "\n"; }

foreach ([0, PREG_OFFSET_CAPTURE, PREG_UNMATCHED_AS_NULL, PREG_OFFSET_CAPTURE | PREG_UNMATCHED_AS_NULL] as $flags) {
    show(preg_match('/(?<x>a)?(b)(?<z>c)?/', 'xb', $m, $flags), $m);
    show(preg_match('/(?<n>a)|(?<n>b)|(?<n>c)/J', 'b', $m, $flags), $m);
    show(preg_match_all('/(a)?(?<y>b)(c)?/', 'ab bc b', $m, $flags), $m);
    show(preg_match_all('/(a)?(b)(c)?/', 'ab bc', $m, $flags | PREG_SET_ORDER), $m);
}
show(preg_match_all('/a(*MARK:first)|b|c(*:third)/', 'abc', $m), $m);
show(preg_match_all('/|a/', 'aa', $m), $m, preg_match_all('/(x)/', 'a', $m), $m);
show(preg_match('/\Gb/', 'ab', $m, 0, -1), preg_match('/a/', 'a', $m, 0, 2), preg_last_error_msg());
show(preg_match('/./u', "\xff"), preg_last_error(), preg_match('/./u', 'é', $m, 0, 1), preg_last_error());

show(preg_split('//u', 'añb'), preg_split('//u', 'añb', -1, PREG_SPLIT_NO_EMPTY), preg_split('/,/', ''));
show(preg_split('/(x)?(,)/', 'a,b,,c', 3, PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_OFFSET_CAPTURE));
show(preg_split('/\d*/', 'ab2c3d'), preg_split('/,/', 'a,b', -2), preg_split('/\b/', 'a b', 2));
show(preg_grep('/^\d+$/', ['a' => 1, 'x', 2.5, '7']), preg_grep('/a/', ['a', 'b'], PREG_GREP_INVERT));
show(preg_quote("a.b#c/d\0-", '/'));

// The answers stay the same once the pattern is hot.
$found = 0;
for ($i = 0; $i < 300; $i++) $found += preg_match('/^(\d)\1$/', (string) $i);
show($found);

foreach (['', 'abc', '/a', '(a', '/a/e', '/(/'] as $bad) show(preg_match($bad, 'a'));
try { preg_match_all('/a/', 'a', $m, 3); } catch (ValueError $e) { echo $e->getMessage(), "\n"; }
