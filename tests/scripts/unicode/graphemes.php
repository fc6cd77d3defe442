<?php
$text = "Ame\u{301}lie \u{1F1EB}\u{1F1F7}\r\n\u{1F469}\u{200D}\u{1F4BB} ÉTÉ";
function show(...$values) { echo json_encode($values), "\n"; }

show(grapheme_strlen($text), grapheme_strlen(''), grapheme_strlen("\xff"), grapheme_str_split($text, 4));
show(grapheme_substr($text, 2, 1), grapheme_substr($text, -5, -3), grapheme_substr($text, 50), grapheme_substr($text, 3, -50));
show(grapheme_strpos($text, 'é'), grapheme_strpos($text, 'e'), grapheme_stripos($text, 'é', 3), grapheme_strripos($text, 'é'));
show(grapheme_strrpos($text, ' '), grapheme_strrpos($text, ' ', -5), grapheme_strpos($text, 'none'), grapheme_strpos($text, ''));
show(grapheme_strstr($text, 'lie', true), grapheme_stristr('Café noir', 'É N'));
show(grapheme_extract($text, 3), grapheme_extract($text, 4, GRAPHEME_EXTR_MAXBYTES), grapheme_extract($text, 2, GRAPHEME_EXTR_MAXCHARS, 2, $next), $next);
foreach ([Normalizer::NFC, Normalizer::NFD, Normalizer::NFKC, Normalizer::NFKD, Normalizer::NFKC_CF] as $form) {
    show(Normalizer::normalize("e\u{301} É ﬁ ² 한", $form), normalizer_is_normalized('É', $form));
}
show(normalizer_normalize("\xff"), Normalizer::isNormalized('plain'));
try {
    grapheme_strpos('a', 'a', 2);
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}
