<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

$path = tempnam(sys_get_temp_dir(), 'gz');
$file = gzopen($path, 'wb9');
attempt(fn() => [gzwrite($file, "one\ntwo\n"), gzputs($file, "three\nfour", 6), gztell($file), gzclose($file)]);
file_put_contents("compress.zlib://$path", "four\n", FILE_APPEND);
attempt(fn() => [gzfile($path), file_get_contents("compress.zlib://$path"), readgzfile($path)]);
$file = gzopen($path, 'r');
attempt(fn() => [gzgets($file), gzgetc($file), gzseek($file, 8), gzread($file, 5), gzeof($file), gzrewind($file), gzpassthru($file), gzeof($file)]);
attempt(fn() => gzseek($file, 0, SEEK_END));
attempt(fn() => gzopen($path, 'r+'));
attempt(fn() => gzopen('no such file', 'r'));

$file = fopen($path, 'w');
stream_filter_append($file, 'zlib.deflate', STREAM_FILTER_WRITE, ['level' => 9, 'window' => 31, 'memory' => 0]);
fwrite($file, str_repeat('abc', 9000));
fclose($file);
attempt(fn() => strlen(gzdecode(file_get_contents($path))));
file_put_contents($path, gzdeflate('filtered'));
attempt(fn() => file_get_contents("php://filter/read=zlib.inflate/resource=$path"));
unlink($path);
