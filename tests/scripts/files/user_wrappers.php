<?php
// What a user's wrapper is asked, and in which order.
class Traced {
    public $context;
    public static array $files = ['mem://lib/answer.php' => '<?php return basename(__FILE__) . " ran";'];
    private string $path;
    private int $position = 0;
    private array $names;

    private function note(string $call): void { echo " $call"; }

    function stream_open($path, $mode, $options, &$opened) {
        $this->note("open($path, $mode)");
        if ($mode[0] === 'w') self::$files[$path] = '';
        $this->path = $path;
        return isset(self::$files[$path]);
    }
    function stream_read($count) {
        $this->note("read($count)");
        $bytes = substr(self::$files[$this->path], $this->position, $count);
        $this->position += strlen($bytes);
        return $bytes;
    }
    function stream_write($bytes) {
        $this->note('write(' . strlen($bytes) . ')');
        self::$files[$this->path] .= $bytes;
        return strlen($bytes);
    }
    function stream_eof() { return $this->position >= strlen(self::$files[$this->path]); }
    function stream_seek($offset, $whence) { $this->note("seek($offset)"); $this->position = $offset; return true; }
    function stream_tell() { return $this->position; }
    function stream_flush() { $this->note('flush'); return true; }
    function stream_close() { $this->note('close'); }
    function stream_stat() { return ['size' => strlen(self::$files[$this->path])]; }
    function stream_set_option($option, $first, $second) { return false; }
    function stream_metadata($path, $what, $value) { $this->note("metadata($what, " . json_encode($value) . ')'); return true; }
    function url_stat($path, $flags) {
        $this->note("stat($path)");
        return isset(self::$files[$path]) ? ['mode' => 0100666, 'size' => strlen(self::$files[$path])] : false;
    }
    function unlink($path) { unset(self::$files[$path]); return true; }
    function dir_opendir($path, $options) { $this->names = array_map('basename', array_keys(self::$files)); return true; }
    function dir_readdir() { return array_shift($this->names) ?? false; }
    function dir_closedir() { $this->note('closedir'); }
}

function show(string $title, callable $step): void {
    echo $title, ':';
    $result = $step();
    echo ' => ', json_encode($result), "\n";
}

set_error_handler(function ($severity, $message) { echo " [$message]"; });
stream_wrapper_register('mem', Traced::class);
show('twice', fn() => stream_wrapper_register('mem', Traced::class));
show('put', fn() => file_put_contents('mem://a', "one\ntwo\n"));
show('large', fn() => file_put_contents('mem://b', str_repeat('x', 9000)));
show('get', fn() => file_get_contents('mem://a'));
show('missing', fn() => fopen('mem://none', 'r'));
show('lines', function () {
    $file = fopen('mem://a', 'r');
    return [fgets($file), fseek($file, 5), fgets($file), rewind($file), ftell($file), flock($file, LOCK_SH)];
});
show('cached', fn() => [filesize('mem://a'), is_file('mem://a'), clearstatcache(), is_dir('mem://a')]);
show('metadata', fn() => [touch('mem://a', 5), chmod('mem://a', 0600), chown('mem://a', 'nobody')]);
show('folder', fn() => [unlink('mem://b'), scandir('mem://'), rename('mem://a', 'a'), mkdir('mem://c')]);
show('include', fn() => include 'mem://lib/answer.php');
show('once', fn() => require_once 'mem://lib/answer.php');
set_include_path('mem://other:mem://lib');
show('path', fn() => include 'answer.php');

// A stream in garbage closes with its wrapper whole, and one that is left closes last of all.
show('garbage', function () {
    $owner = new stdClass;
    $owner->self = $owner;
    $owner->file = fopen('mem://a', 'r');
    unset($owner);
    gc_collect_cycles();
});
$left = fopen('mem://a', 'w');
fwrite($left, 'x');
echo "\nend:";
