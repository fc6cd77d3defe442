<?php
// Background work: an event bus, promises, coroutines on generators and on fibers, and retries.

namespace Tasks;

final class Bus
{
    private array $listeners = [];

    public function on(string $event, callable $listener, int $priority = 0): void
    {
        $this->listeners[$event][$priority][] = $listener;
        krsort($this->listeners[$event]);
    }

    public function emit(string $event, mixed ...$payload): int
    {
        $called = 0;
        foreach ($this->listeners[$event] ?? [] as $listeners) {
            foreach ($listeners as $listener) {
                $called++;
                if (\call_user_func_array($listener, $payload) === false) {
                    return $called;
                }
            }
        }
        return $called;
    }
}

final class Journal
{
    public static array $lines = [];
    private int $length = 0;

    public static function note(): void
    {
        self::$lines[\func_num_args()] = \func_get_args();
    }

    public function measure(string $text): void
    {
        $this->length += \strlen($text);
    }
}

final class Promise
{
    private array $waiting = [];
    private mixed $outcome = null;
    private bool $isSettled = false;

    public function then(?\Closure $onValue = null, ?\Closure $onError = null): self
    {
        $next = new self();
        $this->waiting[] = function () use ($next, $onValue, $onError): void {
            $handler = $this->outcome instanceof \Throwable ? $onError : $onValue;
            try {
                $next->settle($handler ? $handler($this->outcome) : $this->outcome);
            } catch (\Exception $error) {
                $next->settle($error);
            }
        };
        $this->isSettled and $this->settle($this->outcome);
        return $next;
    }

    public function settle(mixed $outcome): void
    {
        [$this->outcome, $this->isSettled] = [$outcome, true];
        while ($step = array_shift($this->waiting)) {
            $step();
        }
    }
}

function fetch(int $id): \Generator
{
    try {
        return yield 'read' => $id;
    } catch (\UnderflowException $error) {
        return \strlen($error->getMessage());
    } finally {
        Journal::note('fetched', $id);
    }
}

function gather(int $id, int $depth): \Generator
{
    if ($depth === 0) {
        return yield from fetch($id);
    }
    return (yield from gather($id, $depth - 1)) + (yield from gather($id + $depth, $depth - 1));
}

function drive(\Generator $task): int
{
    while ($task->valid()) {
        $id = $task->current();
        $task->key() === 'read' && $id % 9 ? $task->send($id * 2) : $task->throw(new \UnderflowException('empty'));
    }
    return $task->getReturn();
}

function retry(callable $work, int $attempts = 3, int ...$arguments): mixed
{
    for ($attempt = 1;; $attempt++) {
        try {
            return $work($attempt, ...$arguments);
        } catch (\ErrorException | \DomainException $error) {
            if ($attempt === $attempts) {
                throw new \RuntimeException('Gave up', previous: $error);
            }
        }
    }
}

set_error_handler(static function (int $level, string $message, string $file, int $line): bool {
    return error_reporting() & $level ? throw new \ErrorException($message, 0, $level, $file, $line) : true;
});

$bus = new Bus();
$journal = new Journal();
$total = 0;
$bus->on('done', 'Tasks\Journal::note');
$bus->on('done', [$journal, 'measure'], priority: 2);
$bus->on('done', $journal->measure(...), 1);
$bus->on('done', function (string $name, int $result) use (&$total): bool {
    $total += $result;
    return $result % 4 !== 0;
}, 1);
$worker = new \Fiber(function (): void {
    for ($sum = 0;;) {
        $sum = ($sum + \Fiber::suspend($sum)) % 1009;
    }
});
$worker->start();
$peek = function (): int {
    return $this->length;
};
$limits = [2 => 5, 3 => 7];
$check = 0;
for ($job = 0; $job < 12000 * ($argv[1] ?? 1); $job++) {
    $start = new Promise();
    $start->then(fn(int $id) => drive(gather($id, 2)))
        ->then(fn(int $sum) => $sum % 6 ? $sum : throw new \LengthException('round'))
        ->then(onError: static fn(\Throwable $error) => $error->getLine())
        ->then(fn(int $result) => $bus->emit('done', "job $job", $result));
    $start->settle($job);
    try {
        $check += retry(fn($attempt, $id) => $limits[$attempt + $id % 2] + @$limits[$id], 2, $job);
        $check += array_sum(array_map(fn($step) => $step === $job % 20 ? throw new \DomainException() : 1, [1, 2]));
    } catch (\LogicException $error) {
        $check += \count($error->getTrace());
    }
    $check += $worker->resume($job) + $peek->call($journal) % 3 + \Closure::bind($peek, $journal, $journal)() % 2;
}
echo $check, ' ', $total, "\n";
