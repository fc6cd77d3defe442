<?php
// A callback sees PHP's pairs in PHP's order, so even an inconsistent one gives PHP's result.
mt_srand(7);
foreach ([2, 3, 4, 5, 6, 7, 11, 16, 17, 40, 1100] as $size) {
    $asked = $results = '';
    for ($round = 0; $round < ($size < 100 ? 20 : 1); $round++) {
        $items = array_map(fn() => mt_rand(0, $size), range(1, $size));
        $copy = $items;
        usort($copy, function ($a, $b) use (&$asked) {
            $asked .= "$a:$b ";
            return $a <=> $b;
        });
        uasort($items, fn() => mt_rand(-1, 1));
        $results .= json_encode([$copy, $items]);
    }
    echo $size, ' ', crc32($asked), ' ', crc32($results), "\n";
}

$words = ['pear', 'fig', 'plum'];
usort($words, fn($a, $b) => $a > $b);
echo implode(' ', $words), "\n";

$numbers = [5, 3, 9, 1, 7, 2];
$calls = 0;
try {
    usort($numbers, function ($a, $b) use (&$calls) {
        return ++$calls < 5 ? $a <=> $b : throw new Exception('gave up');
    });
} catch (Exception $e) {
    echo $e->getMessage(), ': ', implode(' ', $numbers), "\n";
}
