<?php
require __DIR__ . '/packing.inc';
require __DIR__ . '/../xml/attempt.inc';

$folder = realpath(sys_get_temp_dir()) . '/calf-phar-' . getmypid();
mkdir($folder);
ob_start(fn($text) => str_replace($folder, '', $text));

class Waking {
    function __wakeup() { echo "woken\n"; }
}
$files = [
    'bin/main.php' => '<?php echo __FILE__, " ", Phar::running(), " ", Phar::running(false), "\n";
        require_once __DIR__ . "/../src/once.php"; require_once "src/once.php";
        Phar::interceptFileFuncs(); var_dump(is_file("data.txt"), strlen(file_get_contents("data.txt")));',
    'src/once.php' => '<?php echo "once\n";',
    'data.txt' => str_repeat("line\n", 3000),
];
$stub = fn($alias) => "Phar::mapPhar('$alias'); require 'phar://$alias/bin/main.php';";
file_put_contents("$folder/plain.phar", $plain = archive($stub('one.phar'), $files, metadata: serialize(new Waking)));
file_put_contents("$folder/deflated.phar", archive($stub('two.phar'), $files, true, ['sha1', 2]));
file_put_contents("$folder/whole.phar.gz", gzencode(archive($stub('three.phar'), $files, hash: ['sha512', 4])));
foreach (['plain.phar', 'deflated.phar', 'whole.phar.gz'] as $name) require "$folder/$name";

$root = "phar://$folder/deflated.phar";
attempt(fn() => [scandir($root), scandir("$root/src/"), is_dir("$root/bin"), file_exists("$root/none"), Phar::running()]);
attempt(fn() => [filesize("$root/data.txt"), filemtime("$root/data.txt"), is_readable("$root/data.txt"), count(file("$root/data.txt"))]);
attempt(fn() => file_get_contents("$root/src/../data.txt", offset: 14992));
attempt(fn() => file_get_contents("$root/none"));
attempt(fn() => file_put_contents("$root/data.txt", 'x'));

$phar = new Phar("$folder/plain.phar");
attempt(fn() => [count($phar), $phar->getSignature()['hash_type'], $phar->getVersion(), $phar->hasMetadata(), isset($phar['src'])]);
attempt(fn() => $phar->getMetadata()::class);
attempt(fn() => [$phar['src/once.php']->getContent(), $phar['data.txt']->getSize(), $phar['data.txt']->isCompressed()]);
attempt(fn() => $phar['none']);
foreach (new RecursiveIteratorIterator($phar) as $path => $file) echo $path, ' ', $file::class, "\n";
attempt(fn() => [$phar->extractTo($folder, 'data.txt'), filesize("$folder/data.txt")]);

file_put_contents("$folder/changed.phar", str_replace('once\n', 'evil\n', $plain));
file_put_contents("$folder/unsigned.phar", archive('', $files, hash: []));
file_put_contents("$folder/cut.phar", substr($plain, 0, -9));
foreach (['changed', 'unsigned', 'cut'] as $name) attempt(fn() => Phar::loadPhar("$folder/$name.phar"));
attempt(fn() => @file_get_contents("phar://$folder/changed.phar/data.txt"));

array_map(unlink(...), glob("$folder/*"));
rmdir($folder);
