<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

$text = str_repeat("The quick brown fox\n", 2000);
foreach (['gzdeflate' => 'gzinflate', 'gzencode' => 'gzdecode', 'gzcompress' => 'gzuncompress'] as $pack => $unpack) {
    $packed = $pack($text);
    attempt(fn() => [bin2hex($pack('hello', 9)), $unpack($packed) === $text, zlib_decode($packed) === $text, $unpack($pack(''))]);
    attempt(fn() => [$unpack($packed, 10), $unpack(substr($packed, 0, 20)), $unpack('')]);
}
attempt(fn() => gzdeflate('', 10));
attempt(fn() => zlib_encode('', 1));
attempt(fn() => gzinflate('', -1));

foreach ([ZLIB_ENCODING_RAW, ZLIB_ENCODING_DEFLATE] as $encoding) {
    $deflater = deflate_init($encoding, ['dictionary' => ['quick', 'fox']]);
    $packed = deflate_add($deflater, 'quick ') . deflate_add($deflater, 'fox', ZLIB_FINISH);
    $inflater = inflate_init($encoding, ['dictionary' => ['quick', 'fox']]);
    attempt(fn() => [inflate_add($inflater, substr($packed, 0, 9)), inflate_get_status($inflater)]);
    attempt(fn() => [inflate_add($inflater, substr($packed, 9) . 'rest'), inflate_get_status($inflater), inflate_get_read_len($inflater)]);
    attempt(fn() => inflate_add(inflate_init($encoding), $packed));
}
attempt(fn() => deflate_init(ZLIB_ENCODING_RAW, ['level' => 10]));
attempt(fn() => deflate_init(ZLIB_ENCODING_RAW, ['strategy' => 10]));
attempt(fn() => deflate_init(0));
attempt(fn() => inflate_init(0));
attempt(fn() => inflate_init(ZLIB_ENCODING_RAW, ['window' => 1]));
attempt(fn() => deflate_add($deflater, '', 9));
attempt(fn() => new InflateContext);
