<?php
// Linked structures: a balanced tree, a cache, shortest paths, and a document whose cycles the collector must free.

final class TreeNode
{
    public ?TreeNode $left = null;
    public ?TreeNode $right = null;
    public int $level = 1;

    public function __construct(public int $key) {}
}

/** An AA tree. */
final class OrderedSet
{
    private ?TreeNode $root = null;

    public function add(int $key): void
    {
        $this->root = $this->insert($this->root, $key);
    }

    public function has(int $key): bool
    {
        $node = $this->root;
        while ($node !== null && $node->key !== $key) {
            $node = $key < $node->key ? $node->left : $node->right;
        }
        return $node !== null;
    }

    private function insert(?TreeNode $node, int $key): TreeNode
    {
        if ($node === null) {
            return new TreeNode($key);
        }
        if ($key < $node->key) {
            $node->left = $this->insert($node->left, $key);
        } elseif ($key > $node->key) {
            $node->right = $this->insert($node->right, $key);
        }
        return self::split(self::skew($node));
    }

    private static function skew(TreeNode $node): TreeNode
    {
        $top = $node->left;
        if (!$top || $top->level !== $node->level) {
            return $node;
        }
        $node->left = $top->right;
        $top->right = $node;
        return $top;
    }

    private static function split(TreeNode $node): TreeNode
    {
        if ($node->right?->right?->level !== $node->level) {
            return $node;
        }
        $top = $node->right;
        $node->right = $top->left;
        $top->left = $node;
        $top->level++;
        return $top;
    }
}

class RecentCache
{
    public $hits = 0;
    private $entries = [];

    public function fetch($key)
    {
        if (isset($this->entries[$key])) {
            $this->hits++;
            unset($this->entries[$key]);
        } elseif (count($this->entries) >= 200) {
            unset($this->entries[array_key_first($this->entries)]);
        }
        $this->entries[$key] = true;
    }
}

class Element
{
    public $parent;
    public $children = [];

    public function __construct(?Element $parent, int $levels)
    {
        $this->parent = $parent;
        for ($i = 0; $levels > 0 && $i < 3; $i++) {
            $this->children[] = new Element($this, $levels - 1);
        }
    }

    public function depth()
    {
        return $this->parent ? $this->parent->depth() + 1 : 0;
    }
}

function total_depth(Element $root): int
{
    $seen = new SplObjectStorage();
    $depths = [];
    $pending = new SplStack();
    $pending->push($root);
    while (count($pending) > 0) {
        $element = $pending->pop();
        if (!isset($seen[$element])) {
            $seen[$element] = true;
            $depths[spl_object_id($element)] = $element->depth();
            foreach ($element->children as $child) {
                $pending[] = $child;
            }
        }
    }
    return array_sum($depths);
}

function farthest_distance(array $roads): int
{
    $distances = [0 => 0];
    $frontier = new SplPriorityQueue();
    $frontier->insert([0, 0], 0);
    while (!$frontier->isEmpty()) {
        [$town, $distance] = $frontier->extract();
        foreach ($roads[$town] as $neighbour => $length) {
            if ($distance + $length < ($distances[$neighbour] ?? PHP_INT_MAX)) {
                $distances[$neighbour] = $distance + $length;
                $frontier->insert([$neighbour, $distance + $length], -$distance - $length);
            }
        }
    }
    return max($distances);
}

function most_hops(array $roads): int
{
    $hops = new SplFixedArray(count($roads));
    $hops[0] = $town = 0;
    for ($queue = [0]; $queue !== [];) {
        $town = array_shift($queue);
        foreach (array_keys($roads[$town]) as $neighbour) {
            if ($hops[$neighbour] === null) {
                $hops[$neighbour] = $hops[$town] + 1;
                $queue[] = $neighbour;
            }
        }
    }
    return $hops[$town];
}

mt_srand(17);
$cache = new RecentCache();
$members = $depths = $distances = 0;
for ($round = 0; $round < 10 * ($argv[1] ?? 1); $round++) {
    $set = new OrderedSet();
    $roads = [];
    for ($i = 0; $i < 1500; $i++) {
        $set->add(mt_rand(0, 5000));
        $members += $set->has($i) ? 1 : 0;
        $cache->fetch('page' . mt_rand(0, 500));
        foreach ([($i + 1) % 1500, mt_rand(0, 1499)] as $other) {
            $roads[$i][$other] = $roads[$other][$i] = mt_rand(1, 50);
        }
    }
    $distances += farthest_distance($roads) + most_hops($roads);
    $depths += total_depth(new Element(null, 7));
}
echo "$members members, {$cache->hits} hits, distances $distances, depths $depths\n";
