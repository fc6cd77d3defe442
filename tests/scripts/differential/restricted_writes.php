<?php
class Base {
    public private(set) int $fixed = 1;
    public int $hooked = 1 { get => $this->hooked + 1; }
}
class Middle extends Base {
    function write() { $this->fixed = 2; }
    function bind() { $this->hooked = &$other; }
}
class Leaf extends Middle {}

foreach (['write', 'bind'] as $method) {
    try {
        new Leaf()->$method();
    } catch (Error $error) {
        for (; $error; $error = $error->getPrevious()) echo $error->getMessage(), "\n";
    }
}
print_r([$undefined => 1]);
