<?php
function attempt(callable $work): void {
    try { $work(); } catch (Throwable $error) { echo $error::class, ': ', $error->getMessage(), "\n"; }
}
$root = tempnam(sys_get_temp_dir(), 'spl');
unlink($root);
mkdir("$root/top/inner", recursive: true);
chdir($root);
file_put_contents('top/table.csv', "a,b\n\n\"c\nd\",e\r\n");
file_put_contents('top/inner/note.txt', 'hello');

foreach (['top/table.csv', '/top//', '.hidden', 'a/b.tar.gz', ''] as $path) {
    $info = new SplFileInfo($path);
    echo json_encode([$info->getPath(), $info->getFilename(), $info->getExtension(), $info->getBasename('.gz'),
        (string) $info->getPathInfo(), $info->isFile()]), "\n";
}

$found = [];
$walk = new RecursiveIteratorIterator(new RecursiveDirectoryIterator('top', FilesystemIterator::SKIP_DOTS));
foreach ($walk as $path => $info) $found[$path] = [$walk->getSubPathname(), $info->getSize()];
ksort($found);
echo json_encode($found), "\n";

$names = [];
foreach (new DirectoryIterator('top/') as $entry) $names[] = $entry->isDot() ? 'dot' : $entry->getPathname();
sort($names);
echo implode(' ', $names), "\n";

$matches = new GlobIterator('top/*/*.txt', FilesystemIterator::KEY_AS_FILENAME);
foreach ($matches as $name => $info) echo count($matches), " $name in ", $info->getPath(), "\n";

foreach ([0, 1, 3, 7, 8, 15] as $flags) {
    $file = (new SplFileInfo('top/table.csv'))->openFile();
    $file->setCsvControl(escape: '');
    $file->setFlags($flags);
    echo $flags, ' ', json_encode(iterator_to_array($file)), "\n";
}

$scratch = new SplTempFileObject;
$scratch->fputcsv(['x y', 1], escape: '');
$scratch->fwrite("7 dwarfs\nrest", 11);
$scratch->seek(1);
echo json_encode([$scratch->key(), $scratch->fscanf('%d %s'), $scratch->fgetc(), $scratch->fread(9), $scratch->eof()]), "\n";

attempt(fn() => $scratch->fgets());
attempt(fn() => new SplFileObject('missing'));
attempt(fn() => new SplFileObject('top'));
attempt(fn() => new DirectoryIterator('missing'));
attempt(fn() => (new SplFileInfo('missing'))->getSize());
attempt(fn() => (new class extends SplFileObject { function __construct() {} })->getSize());

$order = RecursiveIteratorIterator::CHILD_FIRST;
foreach (new RecursiveIteratorIterator(new RecursiveDirectoryIterator($root, FilesystemIterator::SKIP_DOTS), $order) as $info) {
    $info->isDir() ? rmdir($info) : unlink($info);
}
var_dump(rmdir($root));
