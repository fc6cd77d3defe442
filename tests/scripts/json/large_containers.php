<?php
foreach ([1023, 1024, 2048, 5000] as $size) {
    foreach (['%d', '%d000', 'k%d', '-%d', '%.1s'] as $format) {
        $members = array_map(fn ($i) => '"' . sprintf($format, $i) . "\":[$i,{}]", range(0, $size - 1));
        $text = '[0,{' . implode(',', $members) . '},' . json_encode(range(1, $size)) . ']';
        $decoded = json_decode($text, true);
        $decoded[1][] = 'next';
        echo crc32(serialize([$decoded, json_decode($text)])), ' ';
    }
    echo "\n";
}
