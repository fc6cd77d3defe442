<?php
// Writes small archives into the folder that is named, in the form that the phar target takes.
require __DIR__ . '/../scripts/phar/packing.inc';

$files = ['a/b.txt' => 'text text text', 'c/' => '', 'd' => 'x'];
foreach ([[], ['md5', 1], ['sha256', 3]] as $number => $hash) {
    foreach ([false, true] as $deflates) {
        $bytes = archive('', $files, $deflates, $hash, 'i:1;');
        file_put_contents("$argv[1]/plain-$number-$deflates", strstr($bytes, ' ?>'));
        file_put_contents("$argv[1]/gzip-$number-$deflates", gzencode($bytes));
    }
}
