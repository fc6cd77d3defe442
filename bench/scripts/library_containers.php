<?php
// A depot's day, kept in SPL's structures and iterators, in weak maps, and in arrays that are cut and merged.

final class Parcel
{
    public function __construct(public int $weight, public string $zone)
    {
    }
}

const ZONES = ['north', 'east', 'south', 'west', 'harbour'];
const DEFAULT_RATES = ['base' => 4, 'extras' => ['fragile' => 2, 'express' => 5], 'currency' => 'EUR'];

final class Depot
{
    private SplPriorityQueue $urgent;
    private SplMinHeap $departures;
    private SplQueue $belt;
    private SplStack $returns;
    private SplObjectStorage $scanned;
    private WeakMap $labels;
    private ArrayObject $counts;
    private SplFixedArray $bays;

    public function __construct()
    {
        [$this->urgent, $this->departures] = [new SplPriorityQueue(), new SplMinHeap()];
        [$this->belt, $this->returns] = [new SplQueue(), new SplStack()];
        [$this->scanned, $this->labels] = [new SplObjectStorage(), new WeakMap()];
        $this->counts = new ArrayObject(array_fill_keys(ZONES, 0));
        $this->bays = SplFixedArray::fromArray(array_fill(0, 4, 0));
    }

    public function receive(Parcel $parcel, int $minute): int
    {
        $this->belt->enqueue($parcel);
        $this->scanned[$parcel] = $minute;
        $this->labels[$parcel] = "$parcel->zone-$minute";
        $this->counts[$parcel->zone] = $this->counts[$parcel->zone] + 1;
        $this->bays[$minute % 4] = $parcel->weight;
        $this->urgent->insert($minute, $parcel->weight * 100000 + $minute);
        $this->departures->insert([$minute + $parcel->weight, $minute]);
        $tracked = WeakReference::create($parcel);
        return $tracked->get()->weight + count($this->counts) + (int) isset($this->counts['east']);
    }

    public function dispatch(): int
    {
        if ($this->belt->count() < 40) {
            return 0;
        }
        $parcel = $this->belt->dequeue();
        $this->returns->push($parcel);
        $sum = isset($this->scanned[$parcel]) ? $this->scanned[$parcel] : 0;
        unset($this->scanned[$parcel]);
        $sum += strlen($this->labels[$this->returns->top()]) + $this->returns->pop()->weight;
        return $sum + (int) $this->returns->isEmpty() + $this->urgent->extract() + $this->departures->extract()[0];
    }

    public function survey(): int
    {
        $sum = $this->bays->getSize();
        foreach ($this->bays as $weight) {
            $sum += $weight;
        }
        foreach ($this->counts as $zone => $count) {
            $sum += strlen($zone) + $count % 3;
        }
        $busy = new CallbackFilterIterator($this->counts->getIterator(), fn(int $count) => $count % 2 === 0);
        $sum += count(iterator_to_array(new LimitIterator($busy, 0, 3)));
        return $sum + iterator_count(new RecursiveIteratorIterator(new RecursiveArrayIterator(DEFAULT_RATES)));
    }
}

function plan_route(int $minute): int
{
    $stops = ZONES;
    shuffle($stops);
    array_unshift($stops, 'depot');
    array_splice($stops, 2, 1, ['fuel']);
    array_push($stops, array_shift($stops));
    $loads = array_map(fn(int $stop) => ($minute + $stop * 7) % 5, range(1, count($stops)));
    array_multisort($loads, SORT_DESC, $stops);
    $plan = array_combine($stops, $loads);
    $sum = reset($plan) + next($plan) + strlen(key($plan)) + current($plan) + end($plan) + array_pop($plan);
    unset($plan[array_key_last($plan)]);
    $sum += count(array_slice($plan, 1)) + count(array_diff_key($plan, array_flip(array_slice(ZONES, 1, 2))));
    return $sum + count(array_unique(array_pad($loads, 8, 0))) + count(array_diff($stops, ['fuel']));
}

function quote_rates(int $minute): int
{
    $own = ['extras' => ['express' => $minute % 9], 'discount' => 1];
    $rates = array_merge(array_replace_recursive(DEFAULT_RATES, $own), ['base' => 5]);
    $listed = array_change_key_case(array_replace($rates['extras'], ['bulky' => 3]), CASE_UPPER);
    return array_sum($listed) + count(array_merge_recursive(DEFAULT_RATES, $own)['extras'], COUNT_RECURSIVE)
        + count(array_intersect_key($rates, $own));
}

mt_srand(34);
$depot = new Depot();
$check = 0;
for ($minute = 0; $minute < 24000 * ($argv[1] ?? 1); $minute++) {
    $check += $depot->receive(new Parcel(mt_rand(1, 30), ZONES[rand(0, 4)]), $minute) + $depot->dispatch();
    $check += plan_route($minute) + quote_rates($minute) + ($minute % 2 ? $depot->survey() : 0);
}
echo "$minute parcels\n$check\n";
