<?php
date_default_timezone_set('Europe/Berlin');
$base = 1600000000;
$texts = [
    '2021-03-04T05:06:07.25+01:00', '4 March 2021 5pm', '3/4/21', '04.03.2021', '2021W09-4', '2021.063', 'Mar 4th, 21',
    '10/Oct/2000:13:55:36 -0700', '@86400.5', 'tomorrow noon', 'last day of next month', 'second friday of January 2022',
    '3 weekdays ago', 'monday next week', 'back of 7pm', '12:00 America/New_York', '+1 week 2 days', '2021-02-30', 'soon', '',
];
foreach ($texts as $text) {
    $timestamp = strtotime($text, $base);
    echo $text, ' => ', $timestamp === false ? 'false' : date('D c', $timestamp), "\n";
}
echo json_encode(date_parse('2021-02-30 25:00 CEST +2 days')), "\n";
