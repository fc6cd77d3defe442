<?php
[$near, $far] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, STREAM_IPPROTO_IP);
stream_set_blocking($near, false);
var_dump(fread($near, 10), feof($near));

fwrite($far, "first\nsec");
$readers = ['near' => $near, 'far' => $far];
$writers = [$far];
$none = null;
var_dump(stream_select($readers, $writers, $none, 0), array_keys($readers));
var_dump(stream_get_line($near, 100, "\n"), stream_get_line($near, 100, "\n"));
// What is buffered counts as readable.
var_dump(stream_select($readers, $writers, $none, 0), $writers);

stream_set_timeout($far, 0, 1000);
var_dump(fgets($far), stream_get_meta_data($far)['timed_out']);
fclose($far);
var_dump(stream_get_line($near, 100, "\n"), feof($near));

$context = stream_context_create(['mem' => ['size' => 1]]);
stream_context_set_option($context, 'mem', 'name', 'a');
stream_context_set_params($context, ['options' => ['other' => ['on' => true]]]);
echo json_encode(stream_context_get_params($context)), "\n";
try {
    stream_context_create(['mem' => 1]);
} catch (ValueError $error) {
    echo $error->getMessage(), "\n";
}
stream_context_set_option($context, 'mem', 'self', $context);
var_dump(in_array($context, get_resources('stream-context'), true));
