<?php
// A move must not change which object is destructed first.
class Named {
    function __construct(private string $name) {}
    function __destruct() { echo "~$this->name\n"; }
}

function spread($parameter) {
    $list = [new Named('element')];
    return [...$list, 1];
}
spread(new Named('parameter'));

function step($accumulator, $item) {
    $local = new Named("local $item");
    return $item == 1 ? new Named('object') : [new Named("in array $item")];
}
array_reduce([1, 2, 3], 'step');
