<?php
$cases = [['!d/m/Y', '04/03/2021'], ['Y-z|', '2020-59'], ['!D, d M y g:i a T', 'Thu, 04 Mar 21 5:06 pm EST'], ['U.v', '5.25'],
    ['!Y-m-d+', '2021-02-30 and more'], ['Y-m-d', '2021-03'], ['!\Y?*', 'Yes']];
foreach ($cases as [$format, $text]) {
    $time = DateTimeImmutable::createFromFormat($format, $text);
    echo $time ? $time->format('Y-m-d H:i:s.u e') : 'false', ' ', json_encode(DateTime::getLastErrors()), "\n";
}
echo (new DateTime('2021-07-01 12:00:00.5 Asia/Kolkata'))->format('e T P p O Z I v B \o\n l'), "\n";
echo (new DateInterval('P1Y2M3W4DT5H'))->format('%R %Y %m %d %H %a %%'), "\n";
