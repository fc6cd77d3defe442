<?php
// Working on text without regular expressions: counting, wrapping, escaping, compressing and comparing.

const SYLLABLES = ['an', 'ber', 'co', 'del', 'e', 'fin', 'ga', 'ho', 'is', 'ju', 'ka', 'lo', 'mé', 'nor', 'st', 'ü'];

function make_paragraph(int $words): string
{
    $text = '';
    for ($i = 1; $i <= $words; $i++) {
        $word = '';
        for ($parts = mt_rand(1, 3); $parts--;) {
            $word .= SYLLABLES[mt_rand(0, 15)];
        }
        $text .= match (true) {
            $i % 11 === 0 => "$word. ",
            $i % 11 === 1 => ucfirst($word) . ' ',
            $i % 17 === 0 => '<b>' . $word . '</b> & ',
            $i % 23 === 0 => "\"$word\", " . $i . ' ',
            default => $word . ' ',
        };
    }
    return rtrim($text);
}

function count_words(string $text, array &$counts): void
{
    foreach (explode(' ', strtolower(strip_tags($text))) as $word) {
        $word = trim($word, '.,"&');
        if ($word !== '' && !ctype_digit($word)) {
            $counts[$word] = ($counts[$word] ?? 0) + 1;
        }
    }
}

function classify_characters(string $text): array
{
    $letters = $capitals = $spaces = $stops = 0;
    for ($i = 0; $i < strlen($text); $i++) {
        $character = $text[$i];
        if ($character >= 'a' && $character <= 'z') {
            $letters++;
        } elseif (ctype_space($character)) {
            $spaces++;
        } elseif (ctype_upper($character)) {
            $capitals++;
        } elseif ($character === '.' || $character == ',') {
            $stops++;
        }
    }
    return [$letters, $capitals, $spaces, $stops];
}

function shift_letters(string $text, int $by): string
{
    for ($i = strlen($text) - 1; $i >= 0; --$i) {
        $code = ord($text[$i]);
        if ($code >= 97 && $code <= 122) {
            $text[$i] = chr(97 + ($code - 97 + $by) % 26);
        }
    }
    return $text;
}

/** The number of codes that LZW compression gives. */
function compressed_length(string $text): int
{
    $phrases = [];
    $phrase = '';
    $codes = 1;
    foreach (str_split($text) as $byte) {
        if ($phrase === '' || isset($phrases[$phrase . $byte])) {
            $phrase .= $byte;
            continue;
        }
        $phrases[$phrase . $byte] = $codes++;
        $phrase = $byte;
    }
    return $codes;
}

function describe_line(string $line): string
{
    $first = substr($line, 0, strcspn($line, ' .'));
    $last = substr($line, (int) strrpos($line, ' ') + 1);
    $marks = (str_starts_with($line, 'an') ? 'a' : '') . (str_ends_with($line, '.') ? 's' : '')
        . (str_contains($line, '<b>') ? 'b' : '') . (stripos($line, 'DEL') !== false ? 'd' : '')
        . (strpbrk($line, '&"') ? 'q' : '') . (ctype_alpha($first) ? 'w' : '') . (ctype_alnum($last) ? 'n' : '');
    $numbers = [substr_count($line, ' '), strspn($line, 'abcde'), strcasecmp($first, $last) <=> 0, strpos($line, 'o')];
    return $marks . implode('', $numbers) . levenshtein($first, $last) . strstr($last, 'e');
}

function publish_line(string $line): string
{
    $html = str_replace(['&lt;b&gt;', '&lt;/b&gt;'], ['<strong>', '</strong>'], htmlspecialchars($line));
    $html = strtr($html, ['&quot;' => "'", '. ' => '.&nbsp;']);
    $title = mb_strlen($line) > 20 ? mb_substr($line, 0, 19) . '…' : $line;
    $anchor = urlencode(str_replace(' ', '-', mb_strtolower($title)));
    $initial = mb_strtoupper(mb_str_split($title)[0]) . mb_strwidth($title) . mb_strpos($line, ' ');
    return "<p id=\"$anchor\" title=\"" . addslashes(ucwords($title)) . '">' . substr_replace($html, $initial, 0, 0);
}

mt_srand(13);
$counts = [];
$check = 0;
for ($round = 0; $round < 170 * ($argv[1] ?? 1); $round++) {
    $paragraph = make_paragraph(330);
    count_words($paragraph, $counts);
    $page = [];
    foreach (explode("\n", wordwrap($paragraph, 60)) as $line) {
        $page[] = describe_line($line) . publish_line($line);
    }
    $check += crc32(nl2br(implode("\n", $page))) % 1000 + classify_characters($paragraph)[$round % 4];
    $check += compressed_length(shift_letters($paragraph, $round)) + str_word_count($paragraph);
}
arsort($counts);
echo count($counts), ' words, most often ', implode(' ', array_keys(array_slice($counts, 0, 5))), "\n$check\n";
