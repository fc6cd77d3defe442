<?php
// Calls that are inlined in the middle of their loop, and then meet something new.
const WARM = 600;

function show(Throwable $error): void
{
    $frames = array_map(fn($frame) => "{$frame['function']}@{$frame['line']}", $error->getTrace());
    $arguments = json_encode($error->getTrace()[0]['args']);
    echo $error->getMessage(), " @{$error->getLine()} in ", implode(' < ', $frames), " $arguments\n";
}

function share($total, $parts, $least = 1)
{
    $total -= $least;
    if ($parts < 0) {
        throw new RangeException('negative');
    }
    return $parts > 100 ? 0 : $total % $parts;
}

function arithmetic(mixed $surprise): void
{
    try {
        for ($round = $sum = 0; $round <= WARM; $round++) {
            $parts = $round < WARM ? 7 : $surprise;
            $sum = strlen("kept $round") + share($round, $parts);
        }
        echo $sum, "\n";
    } catch (Throwable $error) {
        show($error);
    }
}
foreach ([0, -1, '11', 2.5, 'many', [], null, 101] as $surprise) {
    arithmetic($surprise);
}

class Node
{
    public $next = null;
    public function __construct(public int $size = 1) {}
    public function size(): int { return $this->size; }
    public function link($next) { $this->next = $next; return $this->size; }
    public static function first(array $list) { return $list[0]; }
}
class Wider extends Node
{
    public function size(): int { return 10 * $this->size; }
}
class Same extends Node {}
class Watched
{
    public function __destruct()
    {
        echo 'freed in ', implode(' < ', array_column(debug_backtrace(), 'function')), "\n";
    }
}

function sizes(?object $surprise): int
{
    for ($round = $sum = 0, $node = new Node(); $round <= WARM; $round++) {
        $node = $round < WARM ? $node : $surprise;
        $sum += $node->size();
    }
    return $sum;
}
$empty = new Node();
unset($empty->size);
eval('class Hooked extends Node { public int $size { get => 500; } }');
foreach ([new Wider(2), new Same(3), new Hooked(), $empty, new stdClass(), null] as $surprise) {
    try {
        echo sizes($surprise), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), " @{$error->getLine()} in {$error->getTrace()[0]['function']}\n";
    }
}

// What an inlined body overwrites, or is the last to hold, dies where it would in a real call.
function relink(Node $node): void
{
    for ($round = 0; $round < WARM + 3; $round++) {
        $node->link($round === WARM ? new Watched() : $round);
        Node::first($round === WARM + 2 ? [1, new Watched()] : [$round]);
    }
}
relink(new Node());

// A warning's handler sees the callee, and a reference sees the caller's variable unchanged.
set_error_handler(function (int $level, string $message, string $file, int $line): bool {
    echo "$message @$line in ", debug_backtrace()[1]['function'], "\n";
    return true;
});
for ($round = 0, $list = [1]; $round < WARM + 3; $round++) {
    match ($round) {
        WARM => $list = [],
        WARM + 1 => $alias = &$round,
        default => 0,
    };
    $first = Node::first($list) + share($round, $round < WARM + 2 ? 5 : $missing ?? 3);
}
var_dump($first, $round);

// Calls of the same function that are still running go on in the code that they began in.
function descend(int $depth): int
{
    return $depth === 0 ? 0 : share($depth, 3) + descend($depth - 1) + share($depth, 5);
}
echo descend(3 * WARM), "\n";
