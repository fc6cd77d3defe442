<?php
class Logged implements ArrayAccess, Iterator {
    private int $position = 0;

    function __construct(private array $items) {}

    function offsetExists($offset): bool { echo "exists "; return isset($this->items[$offset]); }
    function offsetGet($offset): mixed { echo "get "; return $this->items[$offset]; }
    function offsetSet($offset, $value): void { echo 'set ', var_export($offset, true), ' '; }
    function offsetUnset($offset): void { echo "unset "; }
    function rewind(): void { echo "rewind "; $this->position = 0; }
    function valid(): bool { echo "valid "; return $this->position < count($this->items); }
    function current(): mixed { echo "current "; return $this->items[$this->position]; }
    function key(): mixed { echo "key "; return "k$this->position"; }
    function next(): void { echo "next "; $this->position++; }
}

class Wrapper implements IteratorAggregate {
    function __construct(private $inner) {}
    #[ReturnTypeWillChange]
    function getIterator() { return $this->inner; }
}

$logged = new Logged([0, 'b']);
var_dump(isset($logged[0]), empty($logged[0]), $logged[5] ?? 'none', $logged[1] ?? 'none');
$logged[] = 1;
$logged[1] .= 'c';
unset($logged[0]);
var_dump(iterator_to_array(new Wrapper(new Wrapper($logged))), iterator_count($logged));
var_dump(iterator_apply($logged, fn($stop) => !$stop, [true]));

try {
    foreach (new Wrapper([]) as $item);
} catch (Exception $exception) {
    echo $exception->getMessage(), "\n";
}
try {
    foreach ($logged as &$item);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}

// A running iterator takes an object id.
foreach ($logged as $item) {
    var_dump(spl_object_id(new stdClass) - spl_object_id($logged));
}
