<?php
final class Loud
{
    function __construct(private string $name) {}
    function __destruct() { echo "$this->name freed\n"; }
    function greet($whom) { return "$this->name greets $whom"; }
    static function twice($number) { return 2 * $number; }
}

echo json_encode([map('Loud::twice', [1, 2]), map(fn ($list) => map('strtoupper', $list), [['a'], ['b', 'c']])]), "\n";
map('missing', []);
echo call_by_name(null, 'strrev', 'abc'), ' ', call_by_name(null, 'missing', 1), "\n";
echo call_by_name(new Loud('a'), 'greet', 'b'), "\n";
echo apply('max', [3, 9, 4]), ' ', swallow(fn () => throw new Exception('swallowed')), "\n";
echo callable_name('strlen'), ' ', callable_name(['Loud', 'nothing']), ' ', callable_name(fn () => 1), "\n";
exists('strlen');
exists('Loud');
echo construct('Exception', 'made', 5, fn ($made) => print $made->getMessage())->getCode(), "\n";
try {
    construct('Countable', 1, 2, 'print_r');
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}

echo "A callback sees what has been written, and may change it\n";
$list = [1, 2, 3];
walk($list, function (&$item) use (&$list) {
    echo json_encode($list), "\n";
    $item *= 10;
});
walk($list, function ($item) use (&$list) {
    if ($item === 10) $list[2] = 0;
    return $item + 1;
});
echo json_encode($list), "\n";

echo "Arguments are released on every way out\n";
map(new Loud('refused'), 1);
try {
    map(fn () => throw new LogicException('from a callback'), [new Loud('mapped'), 2]);
} catch (LogicException $error) {
    echo $error->getMessage(), "\n";
}
unset($error);
try {
    throw_twice(new Loud('returned'));
} catch (RangeException $error) {
    echo $error->getMessage(), $error->getCode(), ' after ', $error->getPrevious()->getMessage(), "\n";
    echo $error->getTraceAsString(), "\n";
}
unset($error);
complain(E_NOTICE, new Loud('noticed'));
set_error_handler(fn ($type, $message) => throw new ErrorException($message));
foreach ([false, true] as $throws) {
    try {
        complain(E_WARNING, new Loud('warned'), $throws);
    } catch (Exception $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
    unset($error);
}
map(fn () => exit("exit\n"), [new Loud('exiting')]);
