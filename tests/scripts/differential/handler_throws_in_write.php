<?php
// PHP finishes some operations after the handler of their warning has thrown, and abandons others.
set_error_handler(fn ($level, $message) => throw new ErrorException($message));
class Plain { public $kept = 1; public static $shared = 1; }
const CASES = [
    '$x = $undefined', '$x += $undefined', '$x *= $undefined', '$x .= $undefined', '$x += "1 apple"',
    '$new++', '$new += 2', '$new .= "a"', '$new[0] += 2', '$new[0][1]++',
    '$list[] = $undefined', '$list[0] = $undefined', '$list[$undefined] = 2', '$list[0] *= $undefined',
    '$list[5]++', '$list[1.5] = 2', 'unset($list[$undefined])', '$no[] = 1', '$no[0][0] = 1',
    '$object->kept = $undefined', '$object->kept *= $undefined', '$object->added = 1', '$object->added++',
    '$object->added[] = 1', 'Plain::$shared = $undefined', 'echo $list', 'unset($list[0.5])',
];
function run($code) {
    [$x, $no, $list, $object] = [5, false, [1, '' => 3], new Plain];
    try {
        eval("$code;");
    } catch (ErrorException $e) {
        echo "$code: {$e->getMessage()}\n";
    }
    echo json_encode([$x, $no, $list, $object, Plain::$shared, $new ?? 'unset']), "\n";
}
array_map(run(...), CASES);
