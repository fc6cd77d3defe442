<?php
$root = tempnam(sys_get_temp_dir(), 'calf');
unlink($root);
mkdir("$root/inner", recursive: true);
chdir($root);
file_put_contents('a.txt', 'abc');
symlink('a.txt', 'soft');
link('a.txt', 'b.txt');

echo json_encode([readlink('soft'), filetype('soft'), lstat('soft')['size'], stat('soft')['nlink']]), "\n";
var_dump(fileinode('a.txt') === fileinode('b.txt'), chown('a.txt', fileowner('a.txt')), @readlink('a.txt'));

// A write makes the last answer stale.
$file = fopen('a.txt', 'a');
echo filesize('a.txt'), fwrite($file, 'de'), filesize('a.txt'), "\n";
var_dump(fsync($file), flock($file, LOCK_EX), flock(fopen('a.txt', 'r'), LOCK_SH | LOCK_NB, $is_busy), $is_busy);

$directory = dir('.');
for ($names = []; ($name = $directory->read()) !== false; $names[] = $name);
sort($names);
$directory->rewind();
echo implode(' ', $names), ' ', gettype($directory->read()), "\n";
$directory->close();
try {
    $directory->read();
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
echo json_encode([scandir('glob://*.txt'), glob('{soft,in*}', GLOB_BRACE | GLOB_MARK), glob('[^a].txt')]), "\n";

array_map(unlink(...), ['a.txt', 'b.txt', 'soft']);
chdir('/');
var_dump(rmdir("$root/inner"), rmdir($root));
