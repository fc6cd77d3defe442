<?php
// A destructor that throws while another exception unwinds.
final class Bomb
{
    public function __construct(public string $name) {}
    public function __destruct() { throw new Exception($this->name); }
}
function fail() { throw new Exception('first'); }
function take($left, $right) {}
function report(Closure $body) {
    try {
        $body();
    } catch (Exception $e) {
        for (; $e; $e = $e->getPrevious()) echo $e->getMessage(), ' ';
        echo "\n";
    }
}

report(fn() => new Bomb('left') == [new Bomb('right'), fail()]);
report(fn() => take(new Bomb('argument'), fail()));
report(function () {
    $local = new Bomb('local');
    fail();
});
report(function () {
    foreach ([1, new Bomb('subject')] as $_) return str_repeat('r', 3);
});
