<?php
// Searches go a block at a time, so each is checked against a plain loop, at many lengths and places.

function plain_position(string $haystack, string $needle, int $from): int|false
{
    for (; $from + strlen($needle) <= strlen($haystack); $from++) {
        if (substr($haystack, $from, strlen($needle)) === $needle) {
            return $from;
        }
    }
    return false;
}

function random_text(int $length): string
{
    for ($text = ''; strlen($text) < $length;) {
        $text .= "aaaab\xffA"[mt_rand(0, 6)];
    }
    return $text;
}

mt_srand(1);
$found = 0;
for ($length = 0; $length < 200; $length++) {
    $haystack = random_text($length);
    $needle = random_text(mt_rand(1, 6));
    $from = mt_rand(0, intdiv($length, 3));
    $expected = plain_position($haystack, $needle, $from);
    $folded = plain_position(strtr($haystack, ['A' => 'a']), str_replace('A', 'a', $needle), $from);
    if (strpos($haystack, $needle, $from) !== $expected || stripos($haystack, $needle, $from) !== $folded) {
        echo 'wrong for ', bin2hex($needle), ' in ', bin2hex($haystack), "\n";
    }
    $found += $expected !== false;
}
echo "$found found\n";

// So many false starts that the search changes its method.
var_dump(strpos(str_repeat('a', 100) . 'ba', 'aaba'), strpos(str_repeat('a', 100), 'aaba'));
