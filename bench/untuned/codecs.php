<?php
// Bytes: a stream cipher, variable-length integers and LZW.

function scramble(string $text, string $key): string
{
    $box = range(0, 255);
    for ($i = $j = 0; $i < 256; $i++) {
        $j = ($j + $box[$i] + ord($key[$i % strlen($key)])) & 255;
        [$box[$i], $box[$j]] = [$box[$j], $box[$i]];
    }
    for ($at = $i = $j = 0, $size = strlen($text); $at < $size; $at++) {
        $j = ($j + $box[$i = ($i + 1) & 255]) & 255;
        [$box[$i], $box[$j]] = [$box[$j], $box[$i]];
        $text[$at] = $text[$at] ^ chr($box[($box[$i] + $box[$j]) & 255]);
    }
    return $text;
}

function varint(int $number): string
{
    for ($bytes = ''; $number > 127; $number >>= 7) $bytes .= chr($number & 127 | 128);
    return $bytes . chr($number);
}

function compress(string $text): string
{
    $codes = array_flip(array_map(chr(...), range(0, 255)));
    $packed = $run = '';
    foreach (str_split($text) as $byte) {
        if (isset($codes[$run . $byte])) {
            $run .= $byte;
            continue;
        }
        $packed .= varint($codes[$run]);
        $codes[$run . $byte] = count($codes);
        $run = $byte;
    }
    return $packed . varint($codes[$run]);
}

$text = implode(' ', array_map(fn($number) => base_convert((string) ($number ** 2 % 9973), 10, 26), range(1, 12000)));
$digest = '';
for ($round = 0; $round < 50 * ($argv[1] ?? 1); $round++) {
    $message = base64_encode(pack('N', $round) . scramble(compress($text), "key$round"));
    $digest = md5($digest . scramble(substr(base64_decode($message), 4), "key$round"));
}
echo $digest, "\n";
