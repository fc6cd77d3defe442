<?php
// The methods have run, on slots, by the time that a subclass hooks their properties.
class Account {
    protected int $balance = 0;
    protected array $entries = [];

    public function balance(): int { return $this->balance; }
    public function set(int $balance): void { $this->balance = $balance; }
    public function add(int $amount): int {
        $this->balance += $amount;
        $this->balance++;
        return $this->balance + ($this->entries[0] ?? 0);
    }
    public function watch(): Generator {
        while (true) {
            yield $this->balance;
        }
    }
    public function extend(): int {
        $before = $this->balance;
        eval('class Audited extends Savings {
            protected int $balance = 5 {
                get { echo "get "; return parent::$balance::get(); }
                set { echo "set "; parent::$balance::set($value); }
            }
            protected array $entries { get => [100]; }
        }');
        return $before + $this->balance;
    }
}
class Savings extends Account {}

function exercise(Account $account): void {
    for ($round = 0; $round < 3; $round++) {
        $account->set($round);
        echo $account->add(10), ' ', $account->balance(), ' ', $account->watch()->current(), "\n";
    }
}

$savings = new Savings;
$watcher = $savings->watch();
exercise($savings);
echo $watcher->current(), ' ', $savings->extend(), "\n";
exercise(new Audited);
exercise($savings);
$watcher->next();
echo $watcher->current(), "\n";
