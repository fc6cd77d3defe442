<?php
class Fast extends Counter
{
    protected $step = 10;
    function __construct() { parent::__construct(5); }
    function __destruct() { echo "destruct at ", count($this), "\n"; }
    function __clone() { echo "clone at ", count($this), "\n"; }
    function add(int $times = 1): static { while ($times--) parent::add(); return $this; }
}

function attempt(callable $action): void
{
    try {
        $action();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}

for ($i = 0; $i < 3; $i++) {
    echo count((new Counter($i))->add()), "\n";
}
$fast = (new Fast)->add(2);
echo count($fast), ' ', Fast::UNIT, ' ', Counter::$additions, "\n";
$copy = clone $fast;
$twin = $copy->twin();
var_dump($copy > $fast, $twin == $copy);
unset($fast, $copy, $twin);
echo Fast::make()::class, "\n";
attempt(fn () => (new Counter)->secret());

$counter = new Counter(1);
$first = $counter->hold(new Counter(2));
echo count($first), ' ', count($counter->hold('x')), ' ', count($first), "\n";
unset($first, $counter);
$cycle = new Counter(9);
$cycle->self = $cycle;
unset($cycle);
gc_collect_cycles();

$note = new Note;
$note->write('one');
$copy = clone $note;
$note->write('two');
echo "$note $copy ", json_encode($note instanceof Probe\Writable), "\n";
print_r($note);

$draft = (object) ['draft' => true];
stamp($draft, [1]);
echo json_encode($draft), "\n";
attempt(fn () => stamp(new class { public int $stamp = 0; }, 'text'));

$bag = new Bag;
echo "$bag\n";
$bag->colour = 'red';
$bag['size'] = 3;
$bag[] = 'loose';
echo "$bag ", count($bag), " $bag->size {$bag['colour']} ", json_encode([isset($bag['size']), isset($bag['weight'])]), "\n";
unset($bag['size']);
echo json_encode($bag), "\n";
print_r($bag);
$bag->weight;
attempt(fn () => clone $bag);
