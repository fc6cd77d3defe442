<?php
// A script in the old style: everything happens at the top level, and the functions share global variables.
// It simulates a town's traffic, weather and shops, day by day.

define('ROAD_LENGTH', 400);
define('TOP_SPEED', 5);

$days = 250 * ($argv[1] ?? 1);
$seed = 2024;
$ledger = array('bread' => 0, 'milk' => 0, 'tea' => 0, 'soap' => 0);
$prices = array('bread' => 2.4, 'milk' => 1.15, 'tea' => 3, 'soap' => '4');
$goods = array_keys($prices);
$diary = '';
$entries = 0;

function dice($sides)
{
    global $seed;
    $seed = ($seed * 1103515245 + 12345) & 0x7fffffff;
    return ($seed >> 8) % $sides;
}

function note($day, $text)
{
    global $diary;
    $diary .= 'Day ' . $day . ': ' . $text . "\n";
    $GLOBALS['entries']++;
}

$road = array();
for ($i = 0; $i < ROAD_LENGTH; $i++) {
    $road[$i] = $i % 6 == 0 ? 0 : -1;
}
$distance = 0;
$temperature = 12.0;
$takings = 0;
$queue = array();
$waits = array();

for ($day = 1; $day <= $days; $day++) {
    for ($hour = 0; $hour < 12; $hour++) {
        $next = array_fill(0, ROAD_LENGTH, -1);
        for ($i = 0; $i < ROAD_LENGTH; $i++) {
            $speed = $road[$i];
            if ($speed < 0) {
                continue;
            }
            $gap = 1;
            while ($gap <= TOP_SPEED && $road[($i + $gap) % ROAD_LENGTH] == -1) {
                $gap++;
            }
            $speed = min($speed + 1, $gap - 1);
            if ($speed > 0 and dice(5) == 0) {
                $speed--;
            }
            $next[($i + $speed) % ROAD_LENGTH] = $speed;
            $distance += $speed;
        }
        $road = $next;
    }

    $sum = 0.0;
    for ($minute = 0; $minute < 1440; $minute++) {
        $sunshine = $minute > 360 && $minute < 1080 ? 0.02 : -0.015;
        $temperature = $temperature + $sunshine - ($temperature - 10) / 900;
        $sum += $temperature;
    }
    note($day, 'mean temperature ' . round($sum / 1440, 2));

    for ($minute = 0; $minute < 480; $minute++) {
        switch (dice(6)) {
            case 0:
            case 1:
                array_push($queue, array($minute, $goods[dice(4)], 1 + dice(3)));
                break;
            case 2:
            case 3:
            case 4:
                if (!$queue) {
                    break;
                }
                list($arrived, $item, $quantity) = array_shift($queue);
                $ledger[$item] += $quantity;
                $takings += $prices[$item] * $quantity;
                $wait = $minute - $arrived;
                if (isset($waits[$wait])) {
                    $waits[$wait]++;
                } else {
                    $waits[$wait] = 1;
                }
                break;
            default:
                if (count($queue) > 3) {
                    $leaver = array_pop($queue);
                    note($day, "someone left without $leaver[1]");
                }
        }
    }
    $queue = array();
}

ksort($waits);
echo "distance $distance, takings ", number_format($takings, 2), ', longest wait ', array_key_last($waits), "\n";
foreach ($ledger as $item => $sold) {
    echo $item, ' ', $sold, "\n";
}
echo $entries, ' entries, ', md5($diary), "\n";
