<?php

require __DIR__ . '/show.inc';

$text = 'One fish, two Fish';
show(strpos($text, 'ish'), strpos($text, 'ish', -4), strpos($text, ''), strpos($text, 'cat'));
show(stripos($text, 'FISH', 5), stripos(str_repeat('ab', 500) . 'C', 'bc'), strripos($text, 'FISH', -5));
show(strrpos($text, 'ish'), strrpos($text, 'ish', -4), strrpos($text, 'One', 1), strrpos($text, ''));
show(strstr($text, ',', true), stristr($text, 'TWO'), strrchr($text, ' x'), strpbrk($text, 'wh'));
show(str_contains($text, ''), str_starts_with($text, 'one'), str_ends_with($text, 'Fish'));
show(substr_count('aaaa', 'aa'), substr_count($text, 'i', 6, -1), strspn('123a', '321', 1), strcspn($text, ',h'));
show(strcmp('a', 'b') <=> 0, strcasecmp('Ab', 'aB'), strncmp('abc', 'abd', 2), strncasecmp('a', 'AB', 5));
show(substr_compare($text, 'fish', -4, null, true), strnatcmp('x10', 'x9'), strnatcasecmp('X01', 'x1'));
show(similar_text('World', 'Word', $percent), round($percent), levenshtein('kitten', 'sitting', 2, 3, 4));
show(soundex('Tymczak'), soundex('Ashcraft'), soundex(''));
refused(
    fn() => strpos('a', 'a', 2),
    fn() => strrpos('a', 'a', PHP_INT_MIN),
    fn() => substr_count('a', ''),
    fn() => substr_count('a', 'a', 0, 2),
    fn() => strncmp('a', 'b', -1),
    fn() => strpbrk('a', ''),
);
