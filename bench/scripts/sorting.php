<?php
// Sorts written in PHP, the built-in sorts with and without callbacks, and the everyday array functions.

function quicksort(array &$items, int $low, int $high): void
{
    while ($low < $high) {
        $pivot = $items[($low + $high) >> 1];
        $i = $low;
        $j = $high;
        while ($i <= $j) {
            while ($items[$i] < $pivot) {
                $i++;
            }
            while ($items[$j] > $pivot) {
                $j--;
            }
            if ($i <= $j) {
                $kept = $items[$i];
                $items[$i++] = $items[$j];
                $items[$j--] = $kept;
            }
        }
        quicksort($items, $low, $j);
        $low = $i;
    }
}

function merge_sort(array $items, Closure $compare): array
{
    if (count($items) < 2) {
        return $items;
    }
    $middle = intdiv(count($items), 2);
    $left = merge_sort(array_slice($items, 0, $middle), $compare);
    $right = merge_sort(array_slice($items, $middle), $compare);
    $merged = [];
    for ($i = $j = 0; isset($left[$i], $right[$j]);) {
        $merged[] = $compare($left[$i], $right[$j]) <= 0 ? $left[$i++] : $right[$j++];
    }
    return array_merge($merged, array_slice($left, $i), array_slice($right, $j));
}

function position_of(array $sorted, $wanted): ?int
{
    for ($low = 0, $high = count($sorted) - 1; $low <= $high;) {
        $middle = (int) (($low + $high) / 2);
        if ($sorted[$middle] == $wanted) {
            return $middle;
        } elseif ($sorted[$middle] < $wanted) {
            $low = $middle + 1;
        } else {
            $high = $middle - 1;
        }
    }
    return null;
}

class Runner
{
    public function __construct(public string $name, public int $age, public float $minutes) {}

    public static function byTime(Runner $a, Runner $b): int
    {
        return $a->minutes <=> $b->minutes ?: strcmp($a->name, $b->name);
    }
}

function sort_numbers(array $numbers): array
{
    $byHand = $descending = $numbers;
    quicksort($byHand, 0, count($byHand) - 1);
    rsort($descending);
    usort($numbers, fn ($a, $b) => $a % 100 - $b % 100);
    $found = count(array_filter($numbers, fn ($n) => position_of($byHand, $n + 1) !== null));
    return [$byHand === array_reverse($descending), $found, end($numbers), reset($numbers), max($numbers)];
}

function rank_runners(array $numbers): array
{
    $runners = array_map(fn (int $n) => new Runner('r' . $n % 977, 18 + $n % 50, 120 + $n / 97), $numbers);
    $byAge = merge_sort($runners, static fn (Runner $a, Runner $b): int => $a->age - $b->age);
    usort($runners, [Runner::class, 'byTime']);
    $times = array_column($runners, 'minutes', 'name');
    arsort($times);
    $slowest = key($times);
    ksort($times);
    uasort($times, fn ($a, $b) => $a <=> $b);
    uksort($times, 'strnatcmp');
    $names = array_keys($times);
    sort($names);
    usort($byAge, fn ($a, $b) => [$a->age, $b->name] <=> [$b->age, $a->name]);
    return [$slowest, $names[10], array_key_first($times), $byAge[0]->name];
}

function compare_hands(array $numbers): int
{
    $score = 0;
    $previous = [1, 2, 3];
    foreach (array_chunk($numbers, 8) as $chunk) {
        $hand = array_map(fn ($n) => $n % 13, $chunk);
        sort($hand);
        $kinds = array_count_values($hand);
        asort($kinds);
        $distinct = array_values(array_unique($hand));
        $score += count(array_intersect($distinct, $previous)) + count(array_diff($distinct, $previous));
        $score += count(array_intersect_key($kinds, array_flip($previous))) + count(array_diff_key($kinds, $previous));
        $score += in_array(7, $hand) + in_array(12, $hand, true) + (int) array_search(5, $hand) + min($hand);
        array_unshift($distinct, $score % 13);
        $score += array_reduce($distinct, fn ($sum, $card) => $sum + $card, 0) + array_product(array_slice($hand, -2));
        $score += count(array_combine($distinct, range(1, count($distinct))) + array_pad($previous, 10, 0));
        array_walk($hand, function (&$card, $place) use ($score) {
            $card += $place + $score % 2;
        });
        for (reset($hand); ($card = current($hand)) !== false; next($hand)) {
            $score += $card;
        }
        $previous = $distinct;
    }
    return $score;
}

mt_srand(5);
$digest = '';
for ($round = 0; $round < 12 * ($argv[1] ?? 1); $round++) {
    $numbers = [];
    while (count($numbers) < 3000) {
        $numbers[] = mt_rand(0, 20000);
    }
    $results = [sort_numbers($numbers), rank_runners(array_slice($numbers, 0, 1000)), compare_hands($numbers)];
    $digest = md5($digest . serialize($results));
}
echo json_encode($results), "\n$digest\n";
