<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

// Runs `$work` in a child, which gets SIGUSR1 once it has said that it is ready.
function in_child(callable $work) {
    [$ours, $theirs] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
    $child = pcntl_fork();
    if ($child === 0) {
        $work(fn() => fwrite($theirs, '!'));
        pcntl_exec('/bin/sh', ['-c', 'exit $CODE'], ['CODE' => 7]);
    }
    fread($ours, 1);
    posix_kill($child, SIGUSR1);
    attempt(fn() => [pcntl_waitpid($child, $status) === $child, pcntl_wifexited($status), pcntl_wexitstatus($status), pcntl_wtermsig($status)]);
}

echo "written once\n";
in_child(function ($ready) {
    $ready();
    sleep(30);
});
in_child(function ($ready) {
    $caught = null;
    pcntl_signal(SIGUSR1, function ($signal, $info) use (&$caught) { $caught = [$signal, $info['pid'] === posix_getppid()]; });
    for ($ready(); !$caught; pcntl_signal_dispatch()) usleep(1000);
    attempt(fn() => $caught);
});
in_child(function ($ready) {
    pcntl_async_signals(true);
    pcntl_signal(SIGUSR1, fn() => throw new Exception('out of the loop'));
    attempt(function () use ($ready) {
        for ($ready(); ;);
    });
});
in_child(function ($ready) {
    pcntl_signal(SIGUSR1, SIG_IGN);
    pcntl_signal(SIGALRM, fn() => null);
    $ready();
    pcntl_alarm(1);
    attempt(fn() => in_array(sleep(30), range(1, 29)));
});

attempt(fn() => [pcntl_signal_get_handler(SIGUSR1), pcntl_async_signals(), posix_strerror(2), posix_getpid() === getmypid()]);
attempt(fn() => pcntl_signal(0, SIG_IGN));
attempt(fn() => pcntl_signal(SIGUSR1, 5));
attempt(fn() => pcntl_signal(SIGUSR1, 'no such function'));
attempt(fn() => pcntl_signal_get_handler(99));
