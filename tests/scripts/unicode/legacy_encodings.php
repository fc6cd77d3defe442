<?php
$samples = ['Windows-1252' => 'café €', 'KOI8-R' => 'мир €', 'SJIS' => 'a日本語', 'ISO-2022-JP' => 'a日本語',
    'UTF-7' => 'a£b', 'UTF-16' => 'a😀b'];
foreach ($samples as $encoding => $text) {
    $bytes = mb_convert_encoding($text, $encoding, 'UTF-8');
    echo $encoding, ' ', bin2hex($bytes), ' ', mb_strlen($bytes, $encoding), ' ',
        mb_convert_encoding(mb_strtoupper(mb_substr($bytes, 1, 2, $encoding), $encoding), 'UTF-8', $encoding), "\n";
}
echo mb_convert_encoding("\xFF\xFEa\0\xE9\0", 'UTF-8', 'UTF-16'), "\n";
echo @mb_convert_encoding('<é😀>', 'HTML-ENTITIES', 'UTF-8'), "\n";
foreach (["na\xEFve", 'naïve', "\x93\xFA\x96\x7B\x8C\xEA"] as $bytes) {
    echo mb_detect_encoding($bytes, 'UTF-8, SJIS, Windows-1252', true), "\n";
}

$row = ['name' => "Zo\xEB", 'more' => (object) ['city' => "K\xF6ln"]];
echo mb_convert_variables('UTF-8', 'UTF-8, ISO-8859-1', $row), ' ', $row['name'], ' ', $row['more']->city, "\n";

echo '[', mb_trim("\u{3000} é\u{A0}"), '] ', mb_rtrim('éaé', 'é'), ' ', mb_str_pad('é', 6, '«»', STR_PAD_BOTH), ' ',
    mb_ucfirst('ǆa'), ' ', mb_lcfirst('ÉÉ'), "\n";
$map = [0x80, 0x10FFFF, 0, 0x1FFFFF];
echo mb_encode_numericentity('aé', $map, hex: true), ' ', mb_decode_numericentity('&#233;&#x20AC&#65;', $map), "\n";
echo $header = mb_encode_mimeheader('Re: ' . str_repeat('Grüße ', 9), 'UTF-8', 'Q', "\n"), "\n";
echo mb_decode_mimeheader($header), "|\n";
