<?php
// Immutable style: a bank's books as values. Each event makes new ones, and a few old ones are kept for undo.

namespace Ledger;

final class Account
{
    private array $entries = [];

    public function __construct(public readonly string $owner) {}

    public function with(int $amount): self
    {
        $next = clone $this;
        $next->entries[] = $amount;
        return $next;
    }

    public function balance(): int
    {
        return array_sum($this->entries);
    }
}

final class Statement
{
    public function __construct(public readonly string $text = '', public readonly array $starts = []) {}

    public function plus(string $line): self
    {
        return new self($this->text . $line, [...$this->starts, strlen($this->text)]);
    }
}

function apply(array $books, int $id, int $amount): array
{
    $books['accounts']["acct-$id"] = ($books['accounts']["acct-$id"] ?? new Account("owner $id"))->with($amount);
    $books['totals'][$id] += $amount;
    $books['recent'] = array_slice(array_merge([$id], $books['recent']), 0, 200);
    return $books;
}

function would_overdraw(array $totals, int $id, int $amount): bool
{
    $totals[$id] += $amount;
    return $totals[$id] < -5000;
}

function note(string $log, string $line): string
{
    $log .= $line;
    return $log;
}

function day(int $seed, array $books, string $log = ''): int
{
    $statement = new Statement();
    $undo = [];
    for ($event = 0; $event < 2000; $event++) {
        $seed = ($seed * 1103515245 + 12345) & 0x7fffffff;
        $id = ($seed >> 8) % 100;
        $amount = ($seed >> 16) % 2001 - 1000;
        if (would_overdraw($books['totals'], $id, $amount)) {
            $log = note($log, "refused $amount for $id\n");
            continue;
        }
        if ($event % 100 == 0) $undo = [...array_slice($undo, -2), $books];
        $books = apply($books, $id, $amount);
        $statement = $statement->plus("$id $amount\n");
    }
    $check = array_sum($undo[0]['totals']) + count($statement->starts) + strlen($log);
    for ($rest = $statement->text; $rest !== ''; $rest = substr($rest, strpos($rest, "\n") + 1)) {
        $check += $books['accounts']['acct-' . (int) $rest]->balance() & 7;
    }
    return $check;
}

$books = ['accounts' => [], 'totals' => array_fill(0, 100, 0), 'recent' => []];
$check = 0;
for ($day = 0; $day < 26 * ($argv[1] ?? 1); $day++) {
    $check += day($day, $books);
}
echo $check, "\n";
