<?php
class Deadline extends DateTimeImmutable {
    private array $notes = ['first'];
}
class Forgetful extends DateTime {
    function __construct() {}
}
function attempt(callable $action) {
    try {
        $action();
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}

$start = new Deadline('2021-01-31 UTC');
print_r(unserialize(serialize($start->modify('+1 month'))));
var_dump($start < new DateTime('2021-02-01'), $start == new DateTime('2021-01-31 01:00 +01:00'));

$step = new DateInterval('P1D');
$step->d++;
$step->h = '12';
echo json_encode(get_object_vars($step)), "\n";
foreach ($step as $name => $value) {
    echo $name, ' ';
}
var_export(DateInterval::createFromDateString('3 weekdays'));

$period = new DatePeriod($start, $step, 2, DatePeriod::EXCLUDE_START_DATE);
foreach (unserialize(serialize($period)) as $index => $time) {
    echo "\n", $index, $time->format(' c');
}
echo "\n";
attempt(fn() => $period->recurrences = 5);
attempt(fn() => (new Forgetful())->format('c'));
attempt(fn() => new DateInterval('P1X'));
attempt(fn() => $start->modify('whenever'));

set_error_handler(function ($severity, $message) { echo $message, "\n"; });
$start->setTime(1, 2);
(void) $start->setTime(1, 2);
