<?php
// Values that do not have the type that a declaration seems to promise.

// A `static` result may be an instance of a subclass of the receiver's class.
class Base {
    function make(): static { return new Derived(); }
    function name() { return 1; }
    function fill($first) {}
    function items(): array { return [1]; }
}
class Derived extends Base {
    public $list = [1];
    function name() { return str_repeat('x', 3); }
    function fill($first, &$second = null) { $second = 'filled'; }
    function &items(): array { return $this->list; }
}
function static_result() {
    $made = (new Base())->make();
    $name = $made->name();
    $second = 0;
    $made->fill(1, $second);
    var_dump(is_int($name), $second);
}
static_result();

// An override may return by reference.
function grow(array &$list) { $list[] = 3; }
function reference_result(Base $base) {
    $base->items()[] = 2;
    grow($base->items());
    echo json_encode($base->items()), "\n";
}
reference_result(new Derived());

// An ArrayObject's element stands in for a typed property that has no value.
class Record extends ArrayObject {
    public int $size;
}
function element_as_property(Record $record) {
    $size = $record->size;
    var_dump(is_int($size));
}
element_as_property(new Record(['size' => 'large'], ArrayObject::ARRAY_AS_PROPS));

// A failed update leaves an undefined variable null.
function failed_update() {
    try {
        @$sum += [];
    } catch (TypeError) {
    }
    var_dump($sum);
}
failed_update();
