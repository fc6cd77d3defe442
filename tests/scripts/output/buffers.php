<?php
function tag($text, $phase) { return "<$phase:$text>"; }
ob_start('tag', 4);
echo 'ab', 'cd', 'e';
ob_flush();
echo 'f';
ob_clean();
ob_start();
echo 'inner';
$seen = [ob_get_level(), ob_get_length(), ob_list_handlers(), ob_get_clean()];
ob_end_flush();
echo "\n", json_encode($seen), "\n";

ob_start(fn() => false);
echo "a failing handler passes text on\n";
ob_flush();
echo ob_get_status()['flags'], "\n";
ob_end_clean();

ob_start(fn() => throw new Exception('from the handler'));
echo "kept\n";
try {
    ob_end_flush();
} catch (Exception $exception) {
    echo $exception->getMessage(), ' at level ', ob_get_level(), "\n";
}

ob_end_clean();
ob_start('missing');
ob_start(flags: 0);
ob_clean();
ob_get_clean();
