<?php
mt_srand(2);
$queue = new SplPriorityQueue;
foreach (range(1, 40) as $job) $queue->insert($job, mt_rand(1, 4));
echo implode(' ', iterator_to_array(clone $queue)), "\n";
$queue->setExtractFlags(SplPriorityQueue::EXTR_BOTH);
echo json_encode($queue->extract()), ' ', count($queue), "\n";

class Talkative extends SplMinHeap {
    protected function compare($a, $b): int {
        if ($a === 0 || $b === 0) throw new Exception('zero');
        echo "$a?$b ";
        return parent::compare($a, $b);
    }
}
$heap = new Talkative;
foreach ([5, 2, 8, 1, 9, 3] as $number) $heap->insert($number);
foreach (clone $heap as $index => $number) echo "[$index=$number]\n";
foreach ([fn() => $heap->insert(0), fn() => $heap->top(), fn() => (new SplMaxHeap)->extract()] as $call) {
    try {
        $call();
    } catch (Exception $e) {
        echo $e->getMessage(), "\n";
    }
}
print_r($heap);
