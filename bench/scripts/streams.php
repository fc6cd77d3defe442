<?php
// Generators and closures: lazy pipelines, coroutines under a scheduler, and functions that build functions.

namespace Streams;

use Closure;
use Generator;

final class Stream implements \IteratorAggregate
{
    public function __construct(private iterable $source) {}

    public function getIterator(): Generator
    {
        yield from $this->source;
    }

    public function map(callable $change): self
    {
        return new self((function () use ($change) {
            foreach ($this->source as $key => $item) {
                yield $key => $change($item);
            }
        })());
    }

    public function filter(Closure $keep): self
    {
        return new self(keep_where($this->source, $keep));
    }

    public function fold(mixed $result, callable $step): mixed
    {
        foreach ($this as $item) {
            $result = $step($result, $item);
        }
        return $result;
    }
}

function keep_where(iterable $items, Closure $keep): Generator
{
    foreach ($items as $item) {
        if ($keep($item)) {
            yield $item;
        }
    }
}

function count_up(int $from, int $to): Generator
{
    while ($from <= $to) {
        yield $from++;
    }
}

function windows(iterable $items, int $width): Generator
{
    $window = [];
    foreach ($items as $item) {
        $window[] = $item;
        if (count($window) === $width) {
            yield $window;
            array_shift($window);
        }
    }
}

function flatten(array $nested): Generator
{
    foreach ($nested as $item) {
        is_array($item) ? yield from flatten($item) : yield $item;
    }
}

function account(int $balance, int &$closed): Generator
{
    try {
        while (($amount = yield $balance) !== null) {
            $balance += $amount;
        }
        return $balance;
    } finally {
        $closed++;
    }
}

function run_accounts(int $count): int
{
    $closed = $total = 0;
    $ready = new \SplQueue();
    for ($i = 0; $i < $count; $i++) {
        $ready->enqueue(account($i, $closed));
    }
    while (!$ready->isEmpty()) {
        $task = $ready->dequeue();
        $task->send($task->current() > 400 ? null : 17);
        if ($task->valid()) {
            $ready->enqueue($task);
        } else {
            $total += $task->getReturn();
        }
    }
    return $total + $closed;
}

function compose(callable ...$steps): Closure
{
    return array_reduce($steps, fn ($before, $step) => fn ($x) => $step($before($x)), fn ($x) => $x);
}

function partial(callable $function, ...$bound): Closure
{
    return fn (...$rest) => $function(...$bound, ...$rest);
}

function memoized(callable $function): Closure
{
    $results = [];
    return function (int $argument) use ($function, &$results) {
        if (!array_key_exists($argument, $results)) {
            $results[$argument] = $function($argument);
        }
        return $results[$argument];
    };
}

function clamp(int $low, int $high, int $value): int
{
    return max($low, min($high, $value));
}

$total = 0;
$calls = 0;
$tick = function () use (&$calls): void {
    $calls++;
};
for ($round = 0; $round < 18 * ($argv[1] ?? 1); $round++) {
    $total += (new Stream(count_up(1, 9000)))
        ->map(fn ($n) => $n * $n + $round)
        ->filter(fn (int $n): bool => $n % 3 !== 0)
        ->map(abs(...))
        ->fold(0, static fn ($sum, $n) => ($sum + $n) % 1000003);
    foreach (windows(count_up(1, 3000), 4) as [$first, , , $last]) {
        $total += $last - $first;
        $tick();
    }
    $nested = array_chunk(array_chunk(range(1, 3000), 3), 5);
    $total += array_sum(iterator_to_array(flatten($nested), false)) + run_accounts(300);

    $digits = memoized(fn (int $n) => array_sum(array_map('intval', str_split((string) $n))));
    $score = compose(fn ($n) => $n * 7 % 1500, partial(clamp(...), 100, 1200), $digits);
    for ($n = 0; $n < 3000; $n++) {
        $shifted = fn ($by) => $n + $by;
        $total += $score($shifted(2)) + call_user_func($shifted, 1) - call_user_func_array($shifted, [0]);
    }
}
echo "$total $calls\n";
