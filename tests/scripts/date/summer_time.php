<?php
$zone = new DateTimeZone('Europe/Berlin');
foreach (['2021-03-28 01:30', '2021-03-28 02:30', '2021-10-30 02:30', '2021-10-31 01:30', '2021-10-31 02:30'] as $text) {
    $time = new DateTimeImmutable($text, $zone);
    $later = [$time->add(new DateInterval('PT1H')), $time->add(new DateInterval('P1D')), $time->modify('+1 hour')];
    echo $time->format('c'), "\n";
    foreach ($later as $other) {
        echo '  ', $other->format('c T'), $time->diff($other)->format(' %R %d %h %i'), "\n";
    }
}
echo json_encode($zone->getTransitions(1609459200, 1640995200)), "\n";
foreach (['../zoneinfo/UTC', '/etc/passwd', 'posix/UTC', 'zone.tab'] as $name) {
    var_dump(@timezone_open($name));
}
