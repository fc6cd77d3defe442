<?php
function show(string $title, iterable $items): void {
    echo $title, ':';
    foreach ($items as $key => $value) echo ' ', json_encode($key), '=', json_encode($value);
    echo "\n";
}
function attempt(callable $work): void {
    try { $work(); } catch (Throwable $error) { echo $error::class, ': ', $error->getMessage(), "\n"; }
}
function letters(): Generator { yield from ['a' => 'ant', 'b' => 'bee', 'c' => 'cat 9']; }

show('aggregate', new IteratorIterator(new ArrayObject([1, 2])));
show('limit', new LimitIterator(letters(), 1, 1));
show('seekable limit', new LimitIterator(new ArrayIterator([1, 2, 3, 4]), 2));
show('infinite', new LimitIterator(new InfiniteIterator(new ArrayIterator([1, 2])), 0, 5));
show('callback', new CallbackFilterIterator(letters(), fn($value, $key) => $key !== 'b'));
show('empty', new EmptyIterator);

$once = new NoRewindIterator(letters());
foreach ($once as $first) break;
$once->next();
show('no rewind', $once);

$all = new AppendIterator;
foreach ([new EmptyIterator, new ArrayIterator([1]), new EmptyIterator, new ArrayIterator([2])] as $part) $all->append($part);
show('append', $all);

foreach (range(RegexIterator::MATCH, RegexIterator::REPLACE) as $mode) {
    $matches = new RegexIterator(letters(), '/a(.)/', $mode);
    $matches->replacement = '<$1>';
    show("regex $mode", $matches);
}
show('inverted keys', new RegexIterator(letters(), '/a/', flags: RegexIterator::USE_KEY | RegexIterator::INVERT_MATCH));

$ahead = new CachingIterator(letters(), CachingIterator::FULL_CACHE | CachingIterator::CALL_TOSTRING);
foreach ($ahead as $value) echo $ahead, $ahead->hasNext() ? ', ' : "\n";
var_dump(count($ahead), $ahead['b'], isset($ahead['z']));

$pairs = new MultipleIterator(MultipleIterator::MIT_NEED_ANY | MultipleIterator::MIT_KEYS_ASSOC);
$pairs->attachIterator(letters(), 'word');
$pairs->attachIterator(new ArrayIterator([1, 2]), 'number');
show('multiple', $pairs);

echo 'delegated: ', (new IteratorIterator(new LimitIterator(new ArrayIterator([1, 2, 3]))))->count(), "\n";

attempt(fn() => (new LimitIterator(letters(), 1, 1))->seek(2));
attempt(fn() => new RegexIterator(letters(), '/open'));
attempt(fn() => new CachingIterator(letters(), 3));
attempt(fn() => $pairs->attachIterator(letters(), 'word'));
attempt(fn() => $all->__construct());
attempt(fn() => $all->missing());
attempt(fn() => clone $all);
attempt(fn() => (new class extends IteratorIterator { function __construct() {} })->rewind());

$holder = new stdClass;
$holder->filter = new CallbackFilterIterator(new ArrayIterator([$holder]), fn() => $holder);
$holder->filter->rewind();
$watch = WeakReference::create($holder);
unset($holder);
gc_collect_cycles();
var_dump($watch->get());
