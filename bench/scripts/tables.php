<?php
// Dynamic programming over lists and tables: a line diff, edit distance, a knapsack and a cellular automaton.

final class Diff
{
    public const KEPT = 0;
    public const ADDED = 1;
    public const REMOVED = 2;

    private array $lengths = [];

    public function __construct(private array $old, private array $new)
    {
        $this->lengths = array_fill(0, count($old) + 1, array_fill(0, count($new) + 1, 0));
        for ($i = count($old) - 1; $i >= 0; $i--) {
            for ($j = count($new) - 1; $j >= 0; $j--) {
                $this->lengths[$i][$j] = $old[$i] === $new[$j]
                    ? $this->lengths[$i + 1][$j + 1] + 1
                    : max($this->lengths[$i + 1][$j], $this->lengths[$i][$j + 1]);
            }
        }
    }

    public function edits(): array
    {
        $edits = [];
        $i = $j = 0;
        while (isset($this->old[$i]) && isset($this->new[$j])) {
            if ($this->old[$i] === $this->new[$j]) {
                $edits[] = [self::KEPT, $this->old[$i++]];
                $j++;
            } elseif ($this->lengths[$i + 1][$j] >= $this->lengths[$i][$j + 1]) {
                $edits[] = [self::REMOVED, $this->old[$i++]];
            } else {
                $edits[] = [self::ADDED, $this->new[$j++]];
            }
        }
        return $edits;
    }
}

function write_patch(array $edits): string
{
    $patch = fopen('php://memory', 'w+');
    foreach ($edits as [$kind, $line]) {
        fwrite($patch, [Diff::KEPT => ' ', Diff::ADDED => '+', Diff::REMOVED => '-'][$kind] . $line . "\n");
    }
    rewind($patch);
    $changes = '';
    while (($line = fgets($patch)) !== false) {
        $changes .= $line[0] !== ' ' ? $line : '';
    }
    fclose($patch);
    return $changes;
}

function edit_distance(string $a, string $b): int
{
    $previous = range(0, strlen($b));
    for ($i = 1; $i <= strlen($a); $i++) {
        $current = [$i];
        for ($j = 1; $j <= strlen($b); $j++) {
            $cost = $a[$i - 1] == $b[$j - 1] ? 0 : 1;
            $current[$j] = min($previous[$j] + 1, $current[$j - 1] + 1, $previous[$j - 1] + $cost);
        }
        $previous = $current;
    }
    return end($previous);
}

function best_load(array $items, int $capacity): int
{
    $best = array_fill(0, $capacity + 1, 0);
    foreach ($items as $item) {
        for ($room = $capacity; $room >= $item['weight']; $room--) {
            $value = $best[$room - $item['weight']] + $item['value'];
            if ($value > $best[$room]) {
                $best[$room] = $value;
            }
        }
    }
    return $best[$capacity];
}

/** One step of a forest fire: 0 is bare ground, 1 a tree, and 2 a fire. */
function burn(array $forest): array
{
    $next = $forest;
    foreach ($forest as $y => $row) {
        foreach ($row as $x => $cell) {
            $fires = 0;
            foreach ([[0, 1], [1, 0], [0, -1], [-1, 0]] as [$dx, $dy]) {
                if (isset($forest[$y + $dy][$x + $dx]) && $forest[$y + $dy][$x + $dx] === 2) {
                    $fires++;
                }
            }
            $next[$y][$x] = match ($cell) {
                0 => ($x * 7 + $y) % 3 ? 1 : 0,
                1 => $fires > 0 ? 2 : 1,
                2 => 0,
            };
        }
    }
    return $next;
}

mt_srand(19);
$forest = array_fill(0, 30, array_fill(0, 30, 1));
$forest[12][9] = 2;
$check = 0;
for ($round = 0; $round < 16 * ($argv[1] ?? 1); $round++) {
    $old = $new = $items = [];
    for ($i = 0; $i < 160; $i++) {
        $old[] = $line = 'line ' . mt_rand(0, 90);
        $new[] = $i % 9 ? $line : strrev($line);
    }
    $changes = write_patch((new Diff($old, $new))->edits());
    $check += edit_distance(substr($changes, 0, 150), substr($changes, -150));
    for ($i = 0; $i < 50; $i++) {
        $items[] = ['weight' => mt_rand(5, 60), 'value' => mt_rand(1, 100)];
    }
    $check += best_load($items, 800);
    for ($step = 0; $step < 6; $step++) {
        $forest = burn($forest);
    }
}
echo $check, ' ', array_sum(array_map('array_sum', $forest)), "\n";
