<?php
// The bytes of an archive. `$hash` is the name and number of its signature's kind.
function archive(string $stub, array $files, bool $deflates = false, array $hash = ['sha256', 3], string $metadata = ''): string {
    $sized = fn(string $text) => pack('V', strlen($text)) . $text;
    $manifest = pack('VnV', count($files), 0x1110, $hash ? 0x10000 : 0) . $sized('') . $sized($metadata);
    $data = '';
    foreach ($files as $name => $contents) {
        $stored = $deflates ? gzdeflate($contents) : $contents;
        $manifest .= $sized($name) . pack('V5', strlen($contents), 1700000000, strlen($stored), crc32($contents), ($deflates ? 0x1000 : 0) | 0644) . $sized('');
        $data .= $stored;
    }
    $bytes = "<?php $stub __HALT" . "_COMPILER(); ?>\r\n" . $sized($manifest) . $data;
    return $hash ? $bytes . hash($hash[0], $bytes, true) . pack('V', $hash[1]) . 'GBMB' : $bytes;
}
