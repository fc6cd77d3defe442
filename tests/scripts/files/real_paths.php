<?php
// A real path that is remembered must be forgotten when the script changes what it leads to.

$folder = realpath(sys_get_temp_dir()) . '/' . uniqid('real-paths');
mkdir($folder);
foreach (['a', 'b'] as $name) {
    file_put_contents("$folder/$name.php", "<?php echo \"$name\\n\";");
}

symlink("$folder/a.php", "$folder/link");
echo basename(realpath("$folder/link")), "\n";
require_once "$folder/link";
require_once "$folder/a.php";
require_once "$folder/./a.php";

unlink("$folder/link");
var_dump(realpath("$folder/link"));
symlink("$folder/b.php", "$folder/link");
require_once "$folder/link";

rename("$folder/b.php", "$folder/c.php");
var_dump(realpath("$folder/link"), basename(realpath("$folder/c.php")));

array_map(unlink(...), ["$folder/link", "$folder/a.php", "$folder/c.php"]);
var_dump(realpath($folder) === $folder);
rmdir($folder);
var_dump(realpath($folder));
