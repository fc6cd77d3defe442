<?php
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "[$this->name] "; }
    function take(...$arguments) { echo 'called '; }
}

function leave_call() {
    try {
        (new Noisy('receiver'))->take([new Noisy('element'), @match (1) { 1 { return 'result'; } }]);
    } finally {
        echo 'finally ';
    }
}
echo leave_call(), ' ', error_reporting() === E_ALL ? 'restored' : 'silenced', "\n";

foreach ([1, 2, 3] as $round) {
    echo "round $round " . match ($round) { 1 { continue; } 2 { 'kept' } 3 { break; } }, "\n";
}

$attempts = 0;
again:
$pair = [new Noisy("attempt $attempts"), match (++$attempts) { 1 { goto again; } default { 'done' } }];
echo $pair[1], ' ';
unset($pair);
echo "\n";
