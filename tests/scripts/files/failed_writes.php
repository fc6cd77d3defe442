<?php
// Every write to /dev/full fails as on a full disk.
function show($result) { echo json_encode($result), "\n"; }

$full = fopen('/dev/full', 'w');
show(fwrite($full, 'abc'));
show(fputcsv($full, [1, 2], escape: ''));
show(fprintf($full, '%d', 12));
show(vfprintf($full, '%d', [12]));
show(stream_copy_to_stream(fopen(__FILE__, 'r'), $full, 5));
show([ftruncate($full, 4), fflush($full), fclose($full)]);

$source = tmpfile();
fwrite($source, 'source');
rewind($source);
show(file_put_contents('/dev/full', 'abc'));
show(file_put_contents('/dev/full', ['', 'ab', 'c'], FILE_APPEND));
show(file_put_contents('/dev/full', $source));
show(file_put_contents('/dev/full', ''));
show(copy(stream_get_meta_data($source)['uri'], '/dev/full'));
show(error_log('abc', 3, '/dev/full'));

show(fwrite(fopen('/dev/null', 'r'), 'abc'));
show(fwrite(fopen('php://memory', 'r'), 'abc'));
