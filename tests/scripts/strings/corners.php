<?php

// implode() goes on after an element that cannot become a string.
try {
    implode(',', [new stdClass(), []]);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}

require __DIR__ . '/show.inc';

foreach (['a-c-e', 'e-c-a', '-a', 'a-', '--c', ']-a', '^a-c-', 'a--'] as $set) {
    show($set, implode(array_map(fn($byte) => sscanf($byte, "%[$set]")[0], str_split('-0]abcdef'))));
}
show(count(get_html_translation_table(7)), strip_tags('<A>x</a><b>y</b><i>', ['a', 'I']));

// Offsets and lengths at the ends of the int range.
foreach ([PHP_INT_MIN, PHP_INT_MAX] as $n) {
    show(substr('calf', $n, $n), substr_replace('calf', '-', $n, $n), strspn('calf', 'ac', $n, $n));
    show(explode('a', 'calf', $n), wordwrap('a b', $n, '<>'), mb_strcut('calf', $n, $n), round(1.5, $n));
    refused(fn() => strrpos('calf', 'a', $n), fn() => unpack('a', 'calf', $n), fn() => sprintf('%*d', $n, 1));
}

// Each repeat of a key takes over the number of the value before it.
$text = 'a:6:{' . str_repeat('i:0;i:1;', 3) . 'i:0;i:9;i:1;R:2;i:2;R:3;}';
echo serialize(unserialize($text)), "\n";
