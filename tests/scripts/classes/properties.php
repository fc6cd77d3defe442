<?php
function attempt(callable $action) {
    try {
        var_dump($action());
    } catch (Error $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}

class Account {
    public int $balance = 0;
    public ?float $rate = null;
    public int|string $id;
    protected $owner = 'owner';
    public static $bank;

    function __construct(public readonly array $tags = [], public readonly ?object $notes = new stdClass) {}
}

$account = new Account;
attempt(fn() => $account->balance = '12');
attempt(fn() => $account->balance = '12 coins');
attempt(fn() => $account->rate = 2);
attempt(fn() => $account->id);
attempt(fn() => $account->owner);
attempt(fn() => $account->bank);
attempt(fn() => $account->extra = 1);
attempt(fn() => $account->{"\0hidden"});
attempt(fn() => $account->tags = []);
attempt(fn() => $account->tags[] = 1);
attempt(fn() => $account->notes->text = 'still mutable');
attempt(function () use ($account) { unset($account->tags); });
attempt(fn() => $account->rate = null);
attempt(fn() => $account->rate[] = 1);

// A reference takes the type of every property that holds it, for as long as that holds it.
$balance = &$account->balance;
$copy = clone $account;
attempt(function () use (&$balance) { return $balance = 'text'; });
attempt(function () use (&$balance, $account) { $account->rate = &$balance; });
unset($account->balance);
attempt(function () use (&$balance) { return $balance = 'text'; });
unset($copy);
attempt(function () use (&$balance) { return $balance = 'text'; });
