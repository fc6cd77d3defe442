<?php
// Nothing catches what a destructor throws at the end of the script, so the other destructors do not run.
class Node {
    function __construct(public $name, public $children = []) {}
    function __destruct() {
        echo "~$this->name\n";
        if ($this->name === 'first') throw new Exception('late');
    }
}
$root = new Node('root', [new Node('first', [new Node('inner')]), new Node('second')]);
