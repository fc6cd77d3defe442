<?php
class Node {
    public $next;
    function __construct(public $onDestruct = null) {}
    function __destruct() { if ($this->onDestruct) ($this->onDestruct)($this); }
}

echo "-- what is counted\n";
$array = [];
$array[] = &$array;
var_dump(gc_collect_cycles());
unset($array);
var_dump(gc_collect_cycles());
$object = new stdClass;
$object->self = $object;
$object->list = [$object];
unset($object);
var_dump(gc_collect_cycles());
$closure = function () use (&$closure) {};
unset($closure);
var_dump(gc_collect_cycles());

echo "-- a destructor can bring its cycle back, and runs once\n";
$node = new Node(function ($self) { echo "destructed\n"; $GLOBALS['saved'] = $self; });
$node->next = $node;
unset($node);
var_dump(gc_collect_cycles(), $saved->next === $saved);
$watch = WeakReference::create($saved);
unset($saved);
gc_collect_cycles();
var_dump($watch->get());

echo "-- a destructor can throw\n";
$node = new Node(fn() => throw new Exception('from a destructor'));
$node->next = $node;
unset($node);
try {
    gc_collect_cycles();
} catch (Exception $exception) {
    echo $exception->getMessage(), "\n";
}

echo "-- a suspended generator runs its finally\n";
function holder($box) {
    try { yield; } finally { echo "finally\n"; }
}
$box = new stdClass;
$box->generator = holder($box);
$box->generator->current();
unset($box);
gc_collect_cycles();

echo "-- a reference outlives the typed property that held it\n";
class Typed { public int $number = 1; public $self; }
$typed = new Typed;
$typed->self = $typed;
$alias = &$typed->number;
unset($typed);
gc_collect_cycles();
$alias = 'any type';
echo $alias, "\n";

echo "-- a long ring\n";
class Link { public $next; }
gc_disable();
$first = $last = new Link;
for ($index = 1; $index < 1000; $index++) {
    $last = $last->next = new Link;
}
$last->next = $first;
unset($first, $last);
var_dump(gc_enabled(), gc_collect_cycles());
