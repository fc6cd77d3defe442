<?php
// A value or an exception that waits under finally.
final class Token
{
    public function __construct(public string $name) {}
    public function __destruct() { echo "free $this->name\n"; }
}
function fail(string $message) { throw new Exception($message); }

function replacedByThrow() {
    try { return new Token('returned'); } finally { fail('from finally'); }
}
function replacedByReturn() {
    try { fail('lost'); } finally { return str_repeat('kept ', 2); }
}
function chained() {
    try { fail('first'); } finally { fail('second'); }
}
function throughLoops(array $rows) {
    foreach ($rows as $row) {
        try {
            foreach ([new Token("loop $row"), 2] as $_) {
                try {
                    if ($row === 1) continue 2;
                    return [new Token('result')];
                } finally {
                    try { fail('inner'); } catch (Exception) { echo "caught inside finally\n"; }
                }
            }
        } finally {
            echo "row $row\n";
        }
    }
}
function intoTry() {
    foreach ([str_repeat('g', 2)] as $text) {
        goto inside;
        try {
            inside:
            fail($text);
        } catch (Exception $e) {
            echo $e->getMessage(), "\n";
        }
    }
}

try { replacedByThrow(); } catch (Exception $e) { echo $e->getMessage(), "\n"; }
echo replacedByReturn(), "\n";
try { chained(); } catch (Exception $e) { echo $e->getPrevious()?->getMessage(), "\n"; }
throughLoops([1, 2]);
intoTry();
