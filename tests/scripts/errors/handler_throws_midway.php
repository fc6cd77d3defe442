<?php
// What an error handler throws waits for the end of the operation, unless PHP gives that up.
function attempt(string $title, callable $operation) {
    $state = ['list' => [1], 'text' => 'abc', 'number' => 5, 'false' => false];
    $before = $state;
    set_error_handler(function ($severity, $message) { throw new ErrorException('handler'); });
    echo $title, ': ';
    try {
        $operation($state);
    } catch (Throwable $error) {
        for (; $error; $error = $error->getPrevious()) echo '<', $error->getMessage(), '> ';
    }
    restore_error_handler();
    $changed = array_filter($state, fn($value, $key) => $value !== ($before[$key] ?? 0), ARRAY_FILTER_USE_BOTH);
    echo json_encode($changed), "\n";
}
function takes_int(int $number) { echo 'called'; }

attempt('printf', function () { printf('%s and %s ', [], 'more'); });
attempt('fputcsv', function () { fputcsv(fopen('php://output', 'w'), [[], 1], ',', '"', '', ' '); });
attempt('file_put_contents', function () { file_put_contents('php://output', ['a', [], 'b ']); });
attempt('settype', function (&$state) { settype($state['list'], 'string'); });
attempt('undefined value', function (&$state) { $state['list'][] = $undefined; });
attempt('false to array', function (&$state) { $state['false'][3] = 1; });

attempt('undefined key', function (&$state) { $state['list'][$undefined] = 2; });
attempt('fractional key', function (&$state) { $state['list'][1.5] = 2; });
attempt('missing element', function (&$state) { $state['list'][4]++; });
attempt('append an array', function (&$state) { $state['text'] .= []; });
attempt('fractional operand', function (&$state) { $state['number'] %= 2.5; });
attempt('string offset', function (&$state) { $state['text'][0] = 'xy'; });
attempt('null argument', function (&$state) { preg_match(null, 'a', $state['list']); });
attempt('fractional argument', function () { takes_int(1.5); });
attempt('call', function () { $undefined->method(); });
attempt('require', function () { require __DIR__ . '/missing.php'; });
attempt('exit', function () { exit($undefined); });
