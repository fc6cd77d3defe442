<?php
// An old-style program: globals, statics, references, array pointers, strings as buffers, and flat files.

define('WIDTH', 24);
const STATES = ['new', 'open', 'held', 'done'];
$config = ['prefix' => 'T', 'limits' => ['open' => '40', 'held' => '7.5']];
$hits = 0;

function setting($name, $default = false)
{
    global $config;
    $GLOBALS['hits']++;
    $value = &$config;
    foreach (explode('.', $name) as $part) {
        if (!isset($value[$part])) {
            return $default;
        }
        $value = &$value[$part];
    }
    return $value;
}

function next_code()
{
    static $code = 'AA0', $count = 0;
    $code = ++$count % 500 ? str_increment($code) : 'AA0';
    return setting('prefix') . $code;
}

function largest()
{
    $best = null;
    foreach (func_get_args() as $value) {
        $best = $best === null || $value > $best ? $value : $best;
    }
    return $best;
}

function draw_bar(&$line, $from, $length)
{
    for ($column = $from; $column < $from + $length && $column < WIDTH; $column++) {
        $line[$column] = $line[$column] == '.' ? '#' : '*';
    }
    $line[-1] = '|';
}

function advance(&$ticket, $key, $day)
{
    switch ($ticket['state']) {
        case 'new':
            $ticket['state'] = 'open';
            break;
        case 'open':
            $ticket['hours'] += '1.5';
            $ticket['state'] = $ticket['hours'] > setting('limits.held') ? 'held' : 'open';
            break;
        default:
            $ticket['log'][$day % 3] = $key;
    }
}

function save_tickets($file, $tickets)
{
    ftruncate($file, 0);
    rewind($file);
    for (reset($tickets); ($code = key($tickets)) !== null; next($tickets)) {
        list('state' => $state, 'hours' => $hours) = current($tickets);
        fputcsv($file, [$code, $state, $hours, "a \"note\", $code"], escape: '');
        fwrite($file, sprintf("%5d %s\n", $hours, $state));
    }
}

function audit($file)
{
    $new = $open = $held = $done = 0;
    rewind($file);
    while ($record = fgetcsv($file, escape: '')) {
        $state = $record[1];
        $$state += $record[2] * 2;
        list($hours) = $state == 'open' ? fscanf($file, '%d %s') : [(int) fgets($file)];
        $done += $hours;
    }
    for ($offset = 0; $offset < 300; $offset += 10) {
        fseek($file, $offset);
        $done += strlen(fread($file, 6) . fgetc($file)) + ftell($file) % 2;
        fseek($file, -1, SEEK_CUR);
        fwrite($file, '_');
    }
    return largest($new, $open, $held) + $done;
}

$path = tempnam(sys_get_temp_dir(), 'tickets');
$files = [fopen($path, 'w+'), fopen('php://memory', 'w+'), fopen('php://temp', 'w+')];
$tickets = [];
$check = 0;
for ($day = 0; $day < 900 * ($argv[1] ?? 1); $day++) {
    while (count($tickets) < setting('limits.open')) {
        $tickets[next_code()] = array('state' => STATES[$day % 2], 'hours' => $day % 7);
    }
    array_walk($tickets, 'advance', $day);
    $chart = str_repeat('.', WIDTH);
    foreach ($tickets as $code => &$ticket) {
        draw_bar($chart, (int) $ticket['hours'], 3);
        $ticket['age'] = @$ticket['age'] + 1;
        if ($ticket['age'] > 3 + crc32($code) % 7 && !empty($ticket['log']) or $ticket['age'] == '12') {
            unset($tickets[$code]);
        }
    }
    unset($ticket);
    save_tickets($files[$day % 3], $tickets);
    clearstatcache();
    $check = crc32($check . $chart . audit($files[$day % 3]) . file_exists($path) . is_dir($path) . $day / 8);
}
unlink($path);
echo $check, ' ', $hits, "\n";
