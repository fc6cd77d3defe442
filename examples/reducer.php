<?php
// An account book in functional style: each event turns the old state into a new one, and nothing takes a
// reference. PHP copies the journal for every event. calf changes it in place, as this shows:
//
//     calf --copies examples/reducer.php

enum Kind: string
{
    case Deposit = 'deposit';
    case Withdrawal = 'withdrawal';
}

function apply(array $book, array $event): array
{
    $change = $event['kind'] === Kind::Deposit ? $event['cents'] : -$event['cents'];
    $balance = ($book['balances'][$event['account']] ?? 0) + $change;
    if ($balance < 0) {
        $book['refused']++;
        return $book;
    }
    $book['balances'][$event['account']] = $balance;
    $book['journal'][] = "{$event['kind']->value} of {$event['cents']} cents, {$event['account']}";
    return $book;
}

function event(int $number): array
{
    return [
        'kind' => $number % 7 < 4 ? Kind::Deposit : Kind::Withdrawal,
        'account' => ['feed', 'fuel', 'repairs'][$number % 3],
        'cents' => 100 + $number * 37 % 5_000,
    ];
}

$events = array_map(event(...), range(1, 5_000));
$book = array_reduce($events, apply(...), ['balances' => [], 'journal' => [], 'refused' => 0]);

printf("%d entries, %d refused. The last is a %s.\n", count($book['journal']), $book['refused'], end($book['journal']));
foreach ($book['balances'] as $account => $cents) {
    printf("%-8s %10s\n", $account, number_format($cents / 100, 2));
}
