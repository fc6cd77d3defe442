<?php
// Searching, copying and changing case each go another way for each size of text.

$results = [];
for ($size = 0; $size <= 130; $size++) {
    $text = substr(str_repeat("aB\0@`z[{Zba", 12), 0, $size);
    array_push($results, strtolower($text), strtoupper($text), strtr($text, "\0", '0'));
    array_push($results, implode($text, [$text, -$size, 7]), sprintf("$text%s%d%s", $text, $size, $size));
    array_push($results, json_encode(str_repeat('j', $size)), serialize($text));
    foreach (['b', 'ba', 'Zbaab', '`Z{[z', 'aab', 'none'] as $needle) {
        foreach ([$text, $text . $needle, $needle . $text] as $haystack) {
            array_push($results, strpos($haystack, $needle), strrpos($haystack, $needle), stripos($haystack, $needle));
        }
    }
    $encoded = base64_encode($text);
    $spoilt = [rtrim($encoded, '='), " $encoded\n\n\n", "$encoded....", substr($encoded, 3), "$encoded===="];
    foreach ([$encoded, ...$spoilt] as $digits) {
        array_push($results, base64_decode($digits), base64_decode($digits, true));
    }
    $digits = substr(str_repeat('9081726354', 13), 0, $size);
    array_push($results, (int) $digits, (float) "-$digits", is_numeric("{$digits}x1234567"));
    array_push($results, (int) "000000000000000000000$size");
}
echo md5(var_export($results, true)), "\n";

var_dump(stripos(str_repeat('aXb', 40) . 'AYB', 'ayb'), strpos(str_repeat('axb', 40) . 'ayb', 'ayb'));
echo implode(' ', [PHP_INT_MIN, PHP_INT_MAX, -1, -8, -10, 0, 9, 10, 999, 1000, -1000]), "\n";
