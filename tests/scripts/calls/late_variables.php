<?php
// The built-ins that PHP calls without a frame read their plain variables last.
namespace {
    function advance(&$position) { return $position += 2; }

    function late(int $i, string $text) {
        var_dump(max($i, $i++), $i);
        var_dump(max($i, $i++, 0), $i);
        var_dump(substr($text, $i, advance($i)));
        var_dump(str_pad($text, $i, $text = '-'));
        var_dump(min($missing, $list[0] ?? $alsoMissing));
        try {
            echo substr($text . '!', strlen($text) > 0 ? 0 : 1, throw new Exception('midway'));
        } catch (Exception $e) {
            echo $e->getMessage(), "\n";
        }
        try {
            var_dump(max(1, 7) * [$i][0] * max([], []));
        } catch (TypeError $e) {
            echo $e->getMessage(), "\n";
        }
    }
    late(1, 'abcdefghijklmnop');

    // Of two equal values, a call with a frame gives the first.
    var_dump(min(2, 2.0), min(...[2, 2.0]), array_map('max', [1], [true]), array_key_exists($missing, ['' => 1]));
}

namespace App {
    function trim($first, $second) { return "$first$second"; }

    $i = 1;
    var_dump(max($i, $i++), min(max($i, $i++), 9), trim($i, $i++));
    var_dump(min(1, 1.0), max(0, min(1, 1.0)));
}
