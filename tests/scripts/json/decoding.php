<?php
$texts = [
    '{"a":1,"7":[true,null],"":{},"a":2}', ' -0 ', '-0.0', '1E2', '9223372036854775808', '1e999', '"\ud83d\ude00\/\n"',
    '', 'True', '01', '1.', '[1,]', '[1}', '{"a" 1}', '"abc', "\"\t\"", '"\x"', '"\ud800"', "\"\xff\"", "[1 \xff", '[[[1]]]',
    '{"\u0000a":1}', "\u{FEFF}1",
];
foreach ($texts as $text) {
    echo serialize(json_decode($text, false, 3)), ' ', json_last_error_msg(), "\n";
}
var_dump(json_decode('{"7":12345678901234567890}', true, 512, JSON_BIGINT_AS_STRING));
var_dump(json_decode("\"a\xffb\"", flags: JSON_INVALID_UTF8_SUBSTITUTE));
try { json_decode('{', flags: JSON_THROW_ON_ERROR); } catch (JsonException $e) { echo $e->getMessage(), "\n"; }
try { json_decode('1', depth: 0); } catch (ValueError $e) { echo $e->getMessage(), "\n"; }
