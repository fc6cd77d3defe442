<?php
$types = new finfo(FILEINFO_MIME_TYPE);
var_dump($types->buffer("plain words\n"), $types->buffer(gzencode('x')) === finfo_buffer($types, gzencode('y')), $types->buffer(''));
var_dump($types->buffer("caf\u{e9} au lait\n", FILEINFO_MIME_ENCODING), $types->file(__FILE__), $types->file(__DIR__));
var_dump(mime_content_type('data:,{"a": [1, 2]}'), finfo_file(finfo_open(FILEINFO_MIME), __FILE__));
$stream = fopen(__FILE__, 'r');
fread($stream, 9);
var_dump(mime_content_type($stream), ftell($stream), $types->file('/nowhere/file'));
