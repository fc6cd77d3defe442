<?php

require __DIR__ . '/show.inc';

show(str_replace('a', 'xyz', 'banana', $count), $count, str_replace('ana', '', 'banana'));
show(str_replace(['a', 'b', 'n'], ['b', 'c'], ['k' => 'ban', 7]), str_ireplace('AN', '-', 'bAnana'));
show(substr_replace('hello', 'J', 0, 1), substr_replace('hello', '!', 9), substr_replace('hello', '', -3, -1));
show(substr_replace(['abc', 'def', 'ghi'], ['X', 'Y'], [1, 2], 1));
show(strtr('hello', 'elx', 'ip'), strtr('a ab abc 12', ['a' => 1, 'abc' => 'a', 12 => 'n', '' => 'e']));
show(addslashes("a'\"\\\0"), stripslashes('a\\\\b\\0\\'), quotemeta('1+1?'));
show(addcslashes("az\n\1", "\0..\37z"), stripcslashes('\x41\101\n\q\x'));
refused(
    fn() => str_replace('a', ['b'], 'c'),
    fn() => substr_replace('a', 'b', [0]),
    fn() => strtr('a', 'b'),
    fn() => strtr('a', [], 'b'),
);
