<?php
// Long strings share bytes with those that they were made from, and none of them can tell.
function show(string $label, string ...$texts): void {
    echo $label, ':';
    foreach ($texts as $text) echo ' ', substr($text, 0, 4), '~', substr($text, -4), '/', strlen($text);
    echo "\n";
}
function roomy(string $piece, int $times): string {
    $text = '';
    while ($times-- > 0) $text .= $piece;
    return $text;
}

$base = roomy('abc', 400);
$left = $base . 'L';
$right = $base . 'R';
$further = $left . 'F';
$left .= 'M';
show('branches', $base, $left, $right, $further);

$versions = [$base];
for ($i = 0; $i < 6; $i++) $versions[] = $i . end($versions) . $i;
$versions[] = "<$versions[4]>";
show('both ends', ...$versions);

$short = substr($base, 1, -1);
$other = $short . '!';
$short[0] = '#';
$base[2] = '$';
$other[strlen($other) + 1] = '%';
show('writes', $base, $short, $other, strtoupper(substr($base, 1)), ucfirst(substr($base, 1)), $base);

$padded = trim("  $base  ");
show('built-ins', str_pad($padded, 1203, '-=', STR_PAD_BOTH), substr_replace($padded, '', 0, 2),
    substr_replace($padded, 'END', -1), substr_replace($padded, 'IN', 0, 0), strstr($padded, 'c'),
    explode('$', $padded, 2)[1], $padded);

show('regex', preg_replace('/^ab./', '', $padded), preg_replace('/^a|c$/', '', $padded),
    preg_split('/c/', $padded, 2)[1]);

show('formats', sprintf('%s%d', $padded, 1), sprintf('<%s|%s>', $padded, $left), sprintf('%1300s', $padded),
    implode(',', [$padded, 1, 2]), implode(',', [1.5, $padded]), implode('', [$padded, $padded]), $padded);

$twice = substr($base, 3);
$twice .= $twice;
show('itself', $twice);

// What is read up to a NUL ends where its own bytes do.
$json = roomy(' ', 600) . '12';
$json .= '3';
$longer = $json . '45';
var_dump(json_decode($json), json_decode($longer), json_decode(substr($longer, 0, -1)));
var_dump(strcoll($json, substr($longer, 0, -2)), (int) $json, $json == 123);
$path = roomy('/', 600) . __DIR__;
$missing = $path . '/missing';
var_dump(is_dir($path), is_dir($missing), is_dir(substr($missing, 0, -8)));
$replacement = substr(roomy('x', 600) . '\\$', 0, -1);
show('replacement', preg_replace('/a/', $replacement, 'a'));

// A handler that runs in the middle of a write to an offset.
$text = roomy('abc', 400);
set_error_handler(function () use (&$text, &$seen) { $seen = substr($text, 1); });
$text[1] = 'XY';
show('handler reads', $text, $seen);
set_error_handler(function () use (&$text) { $text .= '+'; });
$text[2] = 'XY';
show('handler appends', $text);
