<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

$lines = ['kept'];
attempt(fn() => [exec('printf "a \nb\t\n\n c "; exit 3', $lines, $code), $lines, $code]);
attempt(fn() => [system('echo one; echo two', $code), $code, passthru('echo three'), shell_exec('echo four'), shell_exec('true')]);
attempt(fn() => exec(''));
attempt(fn() => exec("a\0b"));
attempt(fn() => [escapeshellarg("it's é \$x"), escapeshellarg(''), escapeshellcmd("a 'b\"' \"c; \$(d) *\n")]);
attempt(fn() => popen('true', 'rw'));

echo "before the child\n";
$pipe = popen('cat; exit 2', 'w');
fwrite($pipe, "through cat\n");
attempt(fn() => pclose($pipe));

$specs = [['pipe', 'r'], ['pipe', 'w'], ['redirect', 1], 5 => ['socket'], 3 => ['file', '/dev/null', 'w']];
$process = proc_open('cat; echo "$A $(pwd)" >&2; echo five >&5; exit 4', $specs, $pipes, '/', ['A' => 'set']);
attempt(fn() => [array_keys($pipes), get_resource_type($process), array_diff_key(proc_get_status($process), ['pid' => 0])]);
fwrite($pipes[0], "input\n");
fclose($pipes[0]);
attempt(fn() => [stream_get_contents($pipes[1]), fgets($pipes[5]), proc_close($process), is_resource($pipes[1])]);
attempt(fn() => proc_close($process));

attempt(fn() => proc_close(proc_open(['echo', '$HOME;', '*'], [], $pipes)));
$process = proc_open(['sleep', '30'], [], $pipes);
attempt(fn() => [proc_terminate($process, 9), proc_close($process)]);
foreach ([[], [''], ['echo', "a\0"]] as $command) {
    attempt(fn() => proc_open($command, [], $pipes));
}
foreach ([['a' => []], [1], [[]], [['pipe']], [['what']], [['redirect', 7]], [['redirect', '1']]] as $specs) {
    attempt(fn() => proc_open('true', $specs, $pipes));
}
