<?php
// Grids: digging a maze, and searching it with string keys and a priority queue.

const STEPS = [[0, 1], [1, 0], [0, -1], [-1, 0]];

function dig(int $size): array
{
    $grid = array_fill(0, $size, str_repeat('#', $size));
    for ($trail = [[1, 1]]; $trail;) {
        [$row, $column] = end($trail);
        $grid[$row][$column] = ' ';
        $ways = array_filter(STEPS, fn($step) => min($row + 2 * $step[0], $column + 2 * $step[1]) > 0
            && ($grid[$row + 2 * $step[0]][$column + 2 * $step[1]] ?? ' ') === '#');
        if (!$ways) {
            array_pop($trail);
            continue;
        }
        [$down, $right] = $ways[array_rand($ways)];
        $grid[$row + $down][$column + $right] = ' ';
        $trail[] = [$row + 2 * $down, $column + 2 * $right];
    }
    return $grid;
}

function shortest(array $grid, int $goal): int
{
    $costs = ['1,1' => 0];
    $open = new SplPriorityQueue;
    for ($open->insert([1, 1], 0); !$open->isEmpty();) {
        [$row, $column] = $open->extract();
        if ($row === $goal && $column === $goal) break;
        foreach (STEPS as [$down, $right]) {
            [$y, $x] = [$row + $down, $column + $right];
            if ($grid[$y][$x] === '#' || isset($costs["$y,$x"])) continue;
            $costs["$y,$x"] = $costs["$row,$column"] + 1;
            $open->insert([$y, $x], -$costs["$y,$x"] - abs($goal - $y) - abs($goal - $x));
        }
    }
    return $costs["$goal,$goal"];
}

mt_srand(11);
$total = 0;
for ($round = 0; $round < 50 * ($argv[1] ?? 1); $round++) $total += shortest(dig(101), 99);
echo $total, "\n";
