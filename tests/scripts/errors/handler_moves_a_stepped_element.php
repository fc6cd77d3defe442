<?php
// The warning of a ++ or -- runs a handler, which may grow or drop the array that holds the element.
$changes = [
    'grow' => function () { for ($i = 0; $i < 100; $i++) $GLOBALS['list'][] = $i; },
    'drop' => function () { $GLOBALS['list'] = null; },
    'throw' => fn() => throw new Exception('stopped'),
];
foreach ($changes as $name => $change) {
    set_error_handler($change);
    foreach (['az', '', true, null] as $start) {
        foreach ([fn() => ++$GLOBALS['list'][0], fn() => --$GLOBALS['list'][0]] as $step) {
            $list = [];
            $list[] = $start;
            try {
                echo json_encode($step());
            } catch (Exception $exception) {
                echo $exception->getMessage();
            }
            echo '/', json_encode($list[0] ?? null), ' ';
        }
    }
    echo $name, "\n";
}
