<?php

require __DIR__ . '/../strings/show.inc';

$text = 'añ日😀b';
show(mb_strlen($text), mb_strlen($text, '8bit'), mb_strwidth($text), mb_ord('日'), mb_chr(0xD800));
echo mb_substr($text, 1, -1), ' ', mb_strcut($text, 2, 6), ' ', mb_strimwidth($text, 0, 5, '…'), "\n";
echo implode('|', mb_str_split($text, 2)), ' ', mb_chr(0x1F600), ' ', mb_stristr($text, 'Ñ'), "\n";
show(mb_strpos($text, 'b'), mb_strrpos('ñañ', 'ñ', -2), mb_stripos($text, 'Ñ'), mb_substr_count('ñañ', 'ñ'));
for ($mode = MB_CASE_UPPER; $mode <= MB_CASE_FOLD_SIMPLE; $mode++) {
    echo mb_convert_case("straße ﬁn İ ǆ ᾳ o'NEIL", $mode), "\n";
}
show(mb_check_encoding("\xed\xa0\x80"), mb_check_encoding(['k' => ['é']]), mb_scrub("a\xe3\x81b\xff"));
show(mb_detect_encoding('a'), mb_detect_encoding('é'), mb_detect_encoding("\xe9a", 'UTF-8, ISO-8859-1', true));
show(mb_convert_encoding($text, 'UTF-16BE'), mb_convert_encoding(["\xe9"], 'UTF-8', 'latin1'));
mb_substitute_character('entity');
show(mb_convert_encoding($text, 'ASCII'), mb_internal_encoding('8bit'), mb_strlen('é'), mb_internal_encoding());
refused(
    fn() => mb_strlen('a', 'nope'),
    fn() => mb_strpos('a', 'a', 2),
    fn() => mb_str_split('a', 0),
    fn() => mb_convert_case('a', 8),
    fn() => mb_ord(''),
);
