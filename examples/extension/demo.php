<?php
// Run with: calf -d extension=./squeeze.so demo.php

final class LineSqueezer extends Squeezer
{
    private string $packed = '';

    public function line(string $text): void
    {
        $this->packed .= $this->add("$text\n");
    }

    public function save(string $path): void
    {
        file_put_contents($path, $this->packed . $this->finish());
    }
}

$path = tempnam(sys_get_temp_dir(), 'squeeze');

$lines = new LineSqueezer(level: SQUEEZE_BEST);
for ($number = 1; $number <= 1000; $number++) {
    $lines->line('all work and no play');
}
$lines->save($path);
echo "$lines->bytesIn bytes became ", filesize($path) < 200 ? 'under 200' : filesize($path), "\n";

$file = squeeze_open($path, 'ab');
squeeze_write($file, "the end\n");
unset($file); // Its destructor writes the rest of the file.

$file = squeeze_open($path, 'rb');
echo get_resource_type($file), ': ', substr(squeeze_read($file, 30000), -29);
squeeze_close($file);
unlink($path);

try {
    $lines->line('one more');
} catch (SqueezeException $error) {
    echo $error->getMessage(), "\n";
}
