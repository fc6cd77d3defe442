<?php

require __DIR__ . '/show.inc';

show(substr('abcdef', -3, -1), substr('abc', 3), substr('abc', PHP_INT_MIN, PHP_INT_MAX), ord(''), chr(-191));
show(trim(" \0a b\n"), ltrim('0012', '0'), rtrim('abc123', '0..9'), trim('a..b', '..b'));
show(explode(',', 'a,,b'), explode(',', 'a,b,c', 2), explode(',', 'a,b,c', -2), explode(',', '', -1));
show(implode(', ', [1, 2.5, true, null, 'x']), implode(['a', 'b']), str_split('abcde', 2), str_split(''));
show(strtok('  a b,c', ' '), strtok(','), strtok(' '), strtok(' '));
show(str_word_count("-it's a to-do-", 2), str_word_count('r2d2', 1, '0..9'), count_chars('abca', 1));
show(strtolower('ÀB'), strtoupper('àb'), ucfirst('ab'), lcfirst('AB'), ucwords('a-b c', '-'));
show(strrev('0123456789abcdefghi'), str_rot13('Hello, z'), count_chars(str_shuffle('cab'), 3));
show(str_pad('a', 6, 'xy', STR_PAD_BOTH), str_repeat('abc', 3), chunk_split('abcde', 2, '|'), nl2br("a\r\n\n"));
show(wordwrap('a quick brownish fox', 7), wordwrap('a quick brownish fox', 5, '<>', true));
show(basename('/a/b.txt/', '.txt'), dirname('/a/b/c', 2), dirname('a'), pathinfo('/a/.b.c'));

// An argument that something else holds is never changed in place.
$kept = str_repeat('ab', 20);
show(substr($kept, 0, -1), rtrim($kept, 'b'), strtoupper($kept), substr_replace($kept, 'X', 1, 1), $kept);

refused(
    fn() => explode('', 'a'),
    fn() => implode('a'),
    fn() => str_split('a', 0),
    fn() => str_pad('a', 2, ''),
    fn() => str_repeat('a', -1),
    fn() => wordwrap('a', 0, "\n", true),
    fn() => dirname('a', 0),
);
