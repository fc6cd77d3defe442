<?php
// A generator that is dropped, or thrown into, in the middle of an expression.
final class Token
{
    public function __construct(public string $name) {}
    public function __destruct() { echo "free $this->name\n"; }
}
function take($first, $second) { return $second; }

function inArguments() { take(new Token('argument'), [str_repeat('a', 3), yield 1]); }
function inLoop() {
    foreach ([new Token('subject')] as $key => $_) {
        try { echo str_repeat('b', 3) . yield $key; } finally { echo "finally\n"; }
    }
}
function underFinally() {
    try { return new Token('pending'); } finally { yield 3; }
}
function delegating() { take(new Token('delegate'), yield from inArguments()); }

foreach (['inArguments', 'inLoop', 'underFinally', 'delegating'] as $name) {
    $generator = $name();
    $generator->current();
    unset($generator);
    echo "dropped $name\n";
}
$generator = inArguments();
try { $generator->throw(new Exception('thrown in')); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
foreach (delegating() as $value) echo "$value\n";
