<?php
function show(...$values) { echo json_encode($values), "\n"; }

var_dump(STDIN, STDOUT, STDERR);
foreach ([fopen('php://memory', 'w+'), fopen('php://temp', 'w+'), tmpfile()] as $stream) {
    var_dump($stream);
    show(fwrite($stream, "one\ntwo\n"), fprintf($stream, "%d %s\n", 3, 'x'), fputs($stream, 'tail!', 4));
    show(rewind($stream), fgetc($stream), fgets($stream), fgets($stream, 3), ftell($stream), fread($stream, 2));
    show(fscanf($stream, '%d %s'), feof($stream), fgets($stream), feof($stream), fgets($stream));
    show(fseek($stream, -4, SEEK_END), fwrite($stream, 'TA'), fseek($stream, 1, SEEK_CUR), fread($stream, 9));
    show(ftruncate($stream, 3), stream_get_contents($stream, null, 0), fstat($stream)['size'], stream_isatty($stream));
    fclose($stream);
}
try { fread($stream, 1); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
try { fgets('name'); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }

$csv = fopen('php://memory', 'w+');
fputcsv($csv, ['plain', 'with space', "two\nlines", 'a "quote"', null]);
fputcsv($csv, [1, 2.5], ';', eol: "\r\n");
rewind($csv);
show(fgetcsv($csv), fgetcsv($csv, 0, ';'), fgetcsv($csv));

// A temp stream moves to a file when it outgrows its memory.
$temp = fopen('php://temp/maxmemory:16', 'w+');
for ($i = 0; $i < 5000; $i++) fwrite($temp, "line $i\n");
rewind($temp);
for ($count = 0; ($line = fgets($temp)) !== false; $count++) $last = $line;
show($count, $last);

show(fwrite(fopen('php://memory', 'r'), 'x'), fwrite(fopen(__FILE__, 'r'), 'x'));
ob_start(fn ($text) => strtoupper($text));
file_put_contents('php://output', "through the buffer\n");
ob_end_flush();
