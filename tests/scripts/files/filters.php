<?php
function filtered(string $name, string $text, array $options = []): string {
    $stream = fopen('php://memory', 'w+');
    $filter = stream_filter_append($stream, $name, STREAM_FILTER_WRITE, $options);
    foreach (str_split($text, 5) as $piece) fwrite($stream, $piece);
    stream_filter_remove($filter);
    return stream_get_contents($stream, offset: 0);
}

set_error_handler(function ($severity, $message) { echo "[$message]\n"; });
$text = "Grüße = greetings,\r\nto everyone";
$lines = ['line-length' => 18, 'line-break-chars' => "\r\n"];
echo json_encode([
    filtered('string.rot13', $text),
    filtered('string.toupper', $text),
    $base64 = filtered('convert.base64-encode', $text, $lines),
    filtered('convert.base64-decode', $base64),
    $quoted = filtered('convert.quoted-printable-encode', $text, $lines + ['binary' => true]),
    filtered('convert.quoted-printable-decode', $quoted),
    filtered('dechunk', "3;note\r\nabc\r\nA\r\n0123456789\r\n0\r\ntrailer"),
    filtered('convert.base64-decode', 'YQ==YQ'),
], JSON_PRETTY_PRINT), "\n";

echo file_get_contents('php://filter/read=convert.base64-decode|string.rot13/resource=data:,dXJ5eWI%3D'), "\n";
echo file_get_contents('php://filter/nothing/resource=data://text/plain;base64,aGk='), "\n";
echo json_encode(stream_get_meta_data(fopen('data:text/csv;charset=utf-8,a', 'r'))), "\n";
foreach (['data:text', 'data:text,a', 'data:a/b;c,d', 'data:;base64,!'] as $url) fopen($url, 'r');

// Holds everything back until the stream closes.
class Reversing extends php_user_filter {
    private string $held = '';

    function onCreate(): bool { return $this->filtername !== 'reverse.refused'; }
    function onClose(): void { echo " closed $this->filtername\n"; }
    function filter($in, $out, &$consumed, bool $closing): int {
        while ($bucket = stream_bucket_make_writeable($in)) {
            $this->held .= $bucket->data;
            $consumed += $bucket->datalen;
        }
        if (!$closing) return PSFS_FEED_ME;
        if ($this->params === 'meddle') var_dump(fclose($this->stream));
        stream_bucket_append($out, stream_bucket_new($this->stream, strrev($this->held)));
        return PSFS_PASS_ON;
    }
}
stream_filter_register('reverse.*', Reversing::class);
$output = fopen('php://output', 'w');
var_dump(stream_filter_append($output, 'reverse.refused'));
$filter = stream_filter_append($output, 'reverse.all', params: 'meddle');
stream_filter_prepend($output, 'string.toupper');
var_dump(fwrite($output, 'abc'), fwrite($output, 'def'));
fclose($output);
var_dump(is_resource($filter));
echo file_get_contents('php://filter/reverse.read/resource=data:,stressed'), "\n";

// What is buffered already goes through a new filter.
$input = fopen('data:,one%0Atwo', 'r');
fgets($input);
stream_filter_append($input, 'string.toupper');
echo fgets($input), "\n";

$output = fopen('php://output', 'w');
stream_filter_append($output, 'convert.base64-encode');
fwrite($output, 'flushed at the end');
fwrite($output, '!');
