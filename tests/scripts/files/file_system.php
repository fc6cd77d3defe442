<?php
function show(...$values) { echo json_encode($values, JSON_UNESCAPED_SLASHES), "\n"; }

$root = tempnam(sys_get_temp_dir(), 'calf');
show(unlink($root), mkdir("$root/a/b/", 0777, true), chdir($root), getcwd() === realpath($root));

show(file_put_contents('f', ["one\r\n", "\n", 2]), file_put_contents('f', "\n", FILE_APPEND | LOCK_EX));
show(file('f'), file('f', FILE_IGNORE_NEW_LINES), file('f', FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES));
show(file_get_contents('f', offset: 1, length: 2), file_get_contents("file://$root/f", offset: -2), readfile('f'));
show(copy('f', 'g'), copy('f', 'f'), rename('g', 'a/h'), touch('a/h', 86400), filemtime('a/h'), filesize('a/h'));
show(is_file('f'), is_dir('f'), is_dir('a'), file_exists("f\0"), is_readable('f'), is_writable('missing'));
show(scandir('a'), scandir('a', SCANDIR_SORT_DESCENDING), glob('{f,a/*}', GLOB_BRACE), glob('*', GLOB_ONLYDIR));

show(fopen('missing', 'r'), fopen('f', 'x'), fopen('php://nothing', 'r'));
show(filesize('missing'), unlink('missing'), rename('missing', 'm'), copy('a', 'c'), touch('missing/t'));
show(mkdir('a'), rmdir('a'), scandir('missing'), chdir('missing'), realpath('missing'));
show(file_put_contents('/dev/full', 'no room'), fread(fopen('f', 'a'), 1));
foreach (['', "a\0b"] as $name) {
    try { fopen($name, 'r'); } catch (ValueError $e) { echo $e->getMessage(), "\n"; }
}

show(unlink('f'), unlink('a/h'), rmdir('a/b'), rmdir('a'), chdir('/'), rmdir($root));
