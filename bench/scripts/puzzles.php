<?php
// Recursion and backtracking, with references, static variables and memo tables.

function place_queens(int $size, int $row, array &$columns, array &$rising, array &$falling): int
{
    if ($row === $size) {
        return 1;
    }
    $ways = 0;
    for ($column = 0; $column < $size; $column++) {
        if (isset($columns[$column]) || !empty($rising[$row + $column]) || isset($falling[$row - $column])) {
            continue;
        }
        $columns[$column] = $rising[$row + $column] = $falling[$row - $column] = true;
        $ways += place_queens($size, $row + 1, $columns, $rising, $falling);
        unset($columns[$column], $falling[$row - $column]);
        $rising[$row + $column] = false;
    }
    return $ways;
}

function move_discs($count, $from, $to, $spare, &$moves)
{
    if ($count == 0) {
        return;
    }
    move_discs($count - 1, $from, $spare, $to, $moves);
    $moves++;
    move_discs($count - 1, $spare, $to, $from, $moves);
}

function choose(int $n, int $k): int
{
    return $k === 0 || $k === $n ? 1 : choose($n - 1, $k - 1) + choose($n - 1, $k);
}

function stairs($steps)
{
    if ($steps < 3) {
        return $steps;
    }
    return stairs($steps - 1) + stairs($steps - 2) + stairs($steps - 3);
}

function partitions(int $total, int $largest, bool $forget = false): int
{
    static $known = [];
    if ($forget) {
        $known = [];
    }
    if ($total <= 0 || $largest === 0) {
        return (int) ($total === 0);
    }
    return $known["$total,$largest"] ??= partitions($total - $largest, $largest) + partitions($total, $largest - 1);
}

function permutations(array $items): array
{
    if (count($items) <= 1) {
        return [$items];
    }
    $all = [];
    foreach ($items as $index => $first) {
        $rest = $items;
        array_splice($rest, $index, 1);
        foreach (permutations($rest) as $tail) {
            $all[] = array_merge([$first], $tail);
        }
    }
    return $all;
}

function swap(&$a, &$b): void
{
    $kept = $a;
    $a = $b;
    $b = $kept;
}

function flood(array &$map, int $x, int $y): int
{
    if (($map[$y][$x] ?? '#') !== '.') {
        return 0;
    }
    $map[$y][$x] = '~';
    return 1 + flood($map, $x + 1, $y) + flood($map, $x - 1, $y) + flood($map, $x, $y + 1) + flood($map, $x, $y - 1);
}

function largest_lake(int $size): int
{
    $map = [];
    for ($cell = 0; $cell < $size * $size; $cell++) {
        $map[intdiv($cell, $size)][] = mt_rand(0, 9) < 4 ? '#' : '.';
    }
    $largest = 0;
    for ($cell = 0; $cell < $size * $size; $cell++) {
        $largest = max($largest, flood($map, $cell % $size, intdiv($cell, $size)));
    }
    return $largest;
}

function add_to_trie(array &$trie, array $path): void
{
    $node = &$trie;
    foreach ($path as $step) {
        $node = &$node[$step];
    }
    $node = true;
}

function count_leaves(array|bool $node): int
{
    if (!is_array($node)) {
        return 1;
    }
    $leaves = 0;
    foreach ($node as $child) {
        $leaves += count_leaves($child);
    }
    return $leaves;
}

mt_srand(3);
$answers = [];
for ($round = 0; $round < 11 * ($argv[1] ?? 1); $round++) {
    $columns = $rising = $falling = $trie = [];
    $moves = 0;
    move_discs(14, 'left', 'right', 'middle', $moves);
    $orders = permutations(['a', 'b', 'c', 'd', 'e', 'f']);
    foreach ($orders as &$order) {
        swap($order[0], $order[5]);
        add_to_trie($trie, $order);
    }
    unset($order);
    $answers = [
        'queens' => place_queens(8, 0, $columns, $rising, $falling),
        'moves' => $moves,
        'choices' => choose(18, 8),
        'stairs' => stairs(19),
        'partitions' => partitions(90, 90, forget: true),
        'orders' => count_leaves($trie),
        'lakes' => ($answers['lakes'] ?? 0) + largest_lake(60),
    ];
}
echo json_encode($answers), "\n";
