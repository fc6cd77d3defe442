<?php
// An anchored pattern may be refused on its first byte alone. Each row shows which subjects match.

$patterns = [
    '/^a/', '/^a/i', '/^(?i)K/', '/^k/iu', '/^é/iu', '/^ÿ/iu', '/^[ab]x?/', '/^[^a]/u', '/^\d|^b/', '/^a?/', '/^(?:a|)b/',
    '/b/A', '/\Gb/', '/^b/m', '/^(?=a)/', '/^(?!a)./', '/(?<=a)b/A', '/.*b/s', '/^\s*b/', '/^\x00/', '/^a|b/', '/^\pL/u',
    '/(*NO_START_OPT)^a/', '/^(*ACCEPT)a/', '/^a{0}b/', '/^\xe9/i',
];
$subjects = ['', 'a', 'A', 'b', 'ab', "a\nb", ' b', 'k', "\u{212A}", 'É', 'Ÿ', '7', "\0", "b\xff", "\xe9"];
foreach ($patterns as $pattern) {
    echo str_pad($pattern, 24);
    foreach ([0, 1] as $offset) {
        foreach ($subjects as $subject) {
            $result = preg_match($pattern, $subject, $groups, 0, $offset);
            echo $result === false ? 'E' : $result;
        }
        echo ' ';
    }
    echo "\n";
}

// A long subject is checked for UTF-8 once, wherever the first search starts.
foreach (['é', "\xff"] as $start) {
    $subject = $start . str_repeat(' wörd', 40);
    foreach ([5, 2, 0, 4] as $offset) {
        echo var_export(preg_match('/\w/u', $subject, $groups, 0, $offset), true), ':', preg_last_error(), ' ';
    }
    echo "\n";
}
