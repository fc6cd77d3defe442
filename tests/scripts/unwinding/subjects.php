<?php
// The subjects of foreach, switch and match, and the error level under @.
final class Token
{
    public function __construct(public string $name) {}
    public function __destruct() { echo "free $this->name\n"; }
}
function fail() { throw new Exception('failed'); }

function loops() {
    try {
        foreach ([[new Token('outer')]] as $key => $_) {
            unset($_);
            $rows = [str_repeat('r', 3), [$key]];
            foreach ($rows as &$row) {
                try { fail(); } catch (Exception) { echo "the loops go on\n"; }
            }
            foreach (new ArrayIterator($rows) as $copy) fail();
        }
    } catch (Exception) { echo "foreach\n"; }
}
function choices() {
    try {
        switch (new Token('switch')) { case null: break; case fail(): break; }
    } catch (Exception) { echo "switch\n"; }
    try {
        match (new Token('match')) { 1 => 1, fail() => 2 };
    } catch (Exception) { echo "match\n"; }
    try {
        match (str_repeat('s', 3)) { 'a' => 1, 'b' => 2 };
    } catch (UnhandledMatchError) { echo "no arm\n"; }
}
function silence() {
    $level = error_reporting();
    try { @[str_repeat('q', 3), @fail()]; } catch (Exception) { var_dump(error_reporting() === $level); }
}
loops();
choices();
silence();
