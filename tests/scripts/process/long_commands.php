<?php
$text = str_repeat('a', 16 << 20);
foreach (['escapeshellarg', 'escapeshellcmd'] as $escape) {
    try {
        $escape($text);
    } catch (ValueError $error) {
        echo preg_replace('/\d+/', 'N', $error->getMessage()), "\n";
    }
}
