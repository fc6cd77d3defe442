<?php
$home = tempnam(sys_get_temp_dir(), 'paths');
unlink($home);
mkdir($home);
chdir($home);

// Opening a file overlooks a missing folder before "..". Asking about one does not.
var_dump(file_put_contents('missing/../five.php', '<?php return 5;'));
var_dump(include "$home/missing/deeper/../../five.php", include_once 'missing/../five.php');
var_dump(strlen(file_get_contents('./missing/./../five.php')), @file_get_contents('five.php/../five.php'));
var_dump(file_exists('missing/../five.php'), realpath('missing/../five.php'));
var_dump(copy('missing/../five.php', 'absent/../copy.php'));

var_dump(mkdir('p/q/.', 0777, true), mkdir('skipped/../r/', 0777, true), @mkdir('p/q/..', 0777, true));
echo implode(' ', scandir('.')), "\n";

var_dump(fnmatch('?.txt', 'é.txt'), fnmatch('[à-ü]', 'é'), fnmatch('É', 'é', FNM_CASEFOLD), fnmatch('?', "\xff"));

array_map('unlink', ['five.php', 'copy.php']);
chdir('/');
array_map('rmdir', ["$home/p/q", "$home/p", "$home/r", $home]);
