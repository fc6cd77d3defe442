<?php
class Account {
    private $balance = 10;
    function reader() { return function () { return $this->balance; }; }
    function balance() { static $reads = 0; return ++$reads; }
    static function open() {}
    function __call($name, $arguments) { return $name; }
}
$account = new Account;

echo "-- binding\n";
$read = function () { return $this->balance; };
var_dump($read->call($account), Closure::bind($read, $account, Account::class)());
var_dump($account->reader()->bindTo(null));
var_dump((static fn() => 1)->bindTo($account));
var_dump($read->bindTo($account, 'Missing'));
var_dump($read->bindTo($account, stdClass::class));
var_dump($account->balance(...)->bindTo(null));
var_dump($account->balance(...)->bindTo(new stdClass));
var_dump($account->balance(...)->bindTo($account, null));
var_dump(strlen(...)->bindTo(null, Account::class));

echo "-- a copy has its own statics, and shares captured references\n";
$total = 0;
$count = function () use (&$total) { static $calls = 0; $total++; return ++$calls; };
$count();
$copy = clone $count;
$bound = $count->bindTo($account);
echo $count(), $count(), $copy(), $bound(), $count->call($account), $count->__invoke(), " $total\n";
echo $account->balance(), $account->balance(...)(), $account->balance(), "\n";

echo "-- comparison\n";
var_dump(strlen(...) == strlen(...), strlen(...) == trim(...), $count == $copy, $count(...) === $count);
var_dump($account->one(...) == $account->one(...), $account->one(...) == $account->two(...));

echo "-- debug info\n";
print_r(function (&$required, $optional = 1, ...$rest) use ($total) { static $fixed = 2; });
print_r($account->one(...));
print_r(Closure::fromCallable('Account::open'));

foreach ([fn() => new Closure, fn() => Closure::fromCallable('missing'), fn() => $read->field = 1] as $action) {
    try {
        $action();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
