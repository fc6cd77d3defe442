<?php
// The style of old PHP: globals, statics, references, switch and nested arrays.

define('PAGE_SIZE', 25);
$config = array('tax' => 19, 'currency' => 'EUR', 'groups' => array('retail' => 0, 'trade' => 12));

function setting($path)
{
    global $config;
    static $known = array();
    if (isset($known[$path])) return $known[$path];
    $node = &$config;
    foreach (explode('.', $path) as $key) $node = &$node[$key];
    return $known[$path] = $node;
}

function price_row(&$row, $options = array())
{
    extract(array_merge(array('group' => 'retail', 'rounds' => true), $options));
    switch ($row['kind']) {
        case 'book': $tax = 7; break;
        case 'food': case 'drink': $tax = 10; break;
        default: $tax = setting('tax');
    }
    $net = $row['price'] * (100 - setting("groups.$group")) / 100;
    $gross = $rounds ? round($net * (1 + $tax / 100), 2) : $net;
    $row['totals'] = compact('net', 'gross', 'tax');
}

$kinds = array('book', 'food', 'tool', 'drink', 'toy');
$sum = 0;
for ($round = 0; $round < 400 * (isset($argv[1]) ? $argv[1] : 1); $round++) {
    $rows = array();
    for ($i = 0; $i < 500; $i++) $rows[] = array('id' => $i, 'kind' => $kinds[$i % 5], 'price' => ($i * 37 + $round) % 900 / 10);
    foreach ($rows as $key => &$row) price_row($row, $key % 4 ? array() : array('group' => 'trade'));
    unset($row);
    foreach (array_chunk($rows, PAGE_SIZE) as $page) {
        $html = '';
        for (reset($page); $row = current($page); next($page)) $html .= '<td>' . number_format($row['totals']['gross'], 2) . '</td>';
        $sum += strlen($html);
    }
}
echo $sum, "\n";
