#!/usr/bin/env calf
<?php
// Summarises a web server's access log, in the common or combined format. It holds one line at a time.
//
//     calf examples/log_summary.php < examples/log_summary.in

const REQUEST = '~^\S+ \S+ \S+ \[[^]]+] "\S+ (?<path>[^ ?"]+)[^"]*" (?<status>\d{3}) (?<bytes>\d+|-)~';

function print_top(string $title, array $counts, int $total): void
{
    arsort($counts);
    echo "\n$title\n";
    foreach (array_slice($counts, 0, 5, preserve_keys: true) as $name => $count) {
        printf("%7d %4.0f%%  %s\n", $count, 100 * $count / $total, $name);
    }
}

if (stream_isatty(STDIN)) {
    fwrite(STDERR, "Usage: calf $argv[0] < ACCESS_LOG\n");
    exit(2);
}

$statuses = $paths = [];
$bytes = $skipped = 0;
while (($line = fgets(STDIN)) !== false) {
    if (!preg_match(REQUEST, $line, $request)) {
        $skipped += trim($line) === '' ? 0 : 1;
        continue;
    }
    $statuses[$request['status']] = ($statuses[$request['status']] ?? 0) + 1;
    $paths[$request['path']] = ($paths[$request['path']] ?? 0) + 1;
    $bytes += (int) $request['bytes'];
}

$total = array_sum($statuses);
printf("Requests: %d. Bytes sent: %s. Lines skipped: %d.\n", $total, number_format($bytes), $skipped);
print_top('Statuses', $statuses, $total);
print_top('Paths', $paths, $total);
