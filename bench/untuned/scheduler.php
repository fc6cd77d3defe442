<?php
// A simulation of queues, on generators and SPL's structures.

final class Simulation
{
    public float $now = 0;
    private SplMinHeap $agenda;
    private int $serial = 0;

    public function __construct() { $this->agenda = new SplMinHeap; }

    public function start(Generator $process): void
    {
        $this->agenda->insert([$this->now + $process->current(), $this->serial++, $process]);
    }

    public function run(float $until): void
    {
        while (!$this->agenda->isEmpty() && $this->now < $until) {
            [$this->now, , $process] = $this->agenda->extract();
            $process->send($this->now);
            if ($process->valid()) $this->start($process);
        }
    }
}

function wait_for(SplQueue $line): Generator
{
    while ($line->isEmpty()) yield 0.5;
    return $line->dequeue();
}

function clerk(SplQueue $line, ArrayObject $waits): Generator
{
    while (true) {
        $arrival = yield from wait_for($line);
        $minutes = (int) ((yield mt_rand(1, 50) / 10) - $arrival);
        $waits[$minutes] = ($waits[$minutes] ?? 0) + 1;
    }
}

function door(SplQueue $line): Generator
{
    while (true) $line->enqueue(yield mt_rand(1, 10) / 10);
}

mt_srand(3);
[$simulation, $line, $waits] = [new Simulation, new SplQueue, new ArrayObject];
$simulation->start(door($line));
for ($count = 0; $count < 6; $count++) $simulation->start(clerk($line, $waits));
$simulation->run(120000 * ($argv[1] ?? 1));
$waits->ksort();
echo md5(serialize($waits->getArrayCopy())), "\n";
