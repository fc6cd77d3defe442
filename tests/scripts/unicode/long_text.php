<?php
// What is remembered about a long string's characters stays true as the string changes.
function describe(string $label, string $text): void {
    echo $label, ': ', mb_strlen($text), ' ', bin2hex(mb_substr($text, 0, 2)), ' ', bin2hex(mb_substr($text, -2)),
        ' ', bin2hex(mb_substr($text, 301, 1)), ' ', json_encode([mb_check_encoding($text), preg_match('/.$/u', $text)]),
        "\n";
}

$text = str_repeat('aé€😀', 200);
describe('whole', $text);
describe('cut in a character', substr($text, 0, -1));
describe('started in a character', substr($text, 2));
describe('cut between characters', substr($text, 3, -4));
$text .= "\xE2\x82";
describe('half a character more', $text);
$text .= "\xAC";
describe('completed', $text);
for ($i = 0; $i < 3; $i++) describe('prepended', $text = "ü$text");
describe('bad prefix', "\xAC$text");
$text[1] = 'x';
describe('overwritten', $text);

$text = str_repeat('aé€😀', 200) . 'Ünd' . str_repeat('ß', 300) . 'üND';
$sum = 0;
for ($i = 0, $last = mb_strlen($text) - 1; $i < $last; $i++, $last--)
    $sum = crc32($sum . mb_substr($text, $i, 2) . mb_substr($text, $last, 1) . mb_strcut($text, $i, 5));
echo $sum, "\n";
for ($at = 0, $sum = 0; ($at = mb_strpos($text, '€', $at)) !== false; $at++) $sum += $at;
echo $sum, "\n";
echo json_encode([mb_stripos($text, 'ÜND'), mb_stripos($text, 'ÜND', 801), mb_stripos($text, 'ünd', -3),
    mb_stripos($text, 'none'), mb_stripos($text, '', mb_strlen($text)), mb_strrpos($text, 'é', -400)]), "\n";
var_dump(preg_match('/./u', $text, $match, 0, 2), preg_last_error_msg());
