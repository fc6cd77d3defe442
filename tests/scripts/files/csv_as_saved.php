<?php
function show(array $fields) { echo addcslashes(implode('|', $fields), "\0..\37\177..\377"), "\n"; }

$files = [
    'CRLF' => "a,b\r\n\"c\r\nd\",\r\n\r\ne\r\n",
    'CR' => "a,b\rc,d\r",
    'byte-order mark' => "\xEF\xBB\xBFa,b\n",
    'mark before a quote' => "\xEF\xBB\xBF\"a,b\",c\r\n",
    'Latin-1' => "caf\xE9,\xE9t\xE9\r\n\"\xE9\",\xFF\n",
    'no last newline' => "a,b\nc,\"d\"",
    'no closing quote' => "a,\"b\r\nc",
];
foreach ($files as $name => $text) {
    echo "-- $name\n";
    $file = tmpfile();
    fwrite($file, $text);
    rewind($file);
    while (($fields = fgetcsv($file, escape: '\\')) !== false) show($fields);
    echo 'As one record: ';
    show(str_getcsv($text, escape: '\\'));
}
