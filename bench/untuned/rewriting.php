<?php
// Symbolic derivatives: immutable trees, visitors and instanceof.

interface Term { public function accept(Visitor $visitor): mixed; }
trait Visited
{
    public function accept(Visitor $visitor): mixed { return $visitor->{'on' . static::class}($this); }
}
final class Number implements Term { use Visited; public function __construct(public readonly int $value) {} }
final class Variable implements Term { use Visited; }
final class Sum implements Term { use Visited; public function __construct(public readonly Term $left, public readonly Term $right) {} }
final class Product implements Term { use Visited; public function __construct(public readonly Term $left, public readonly Term $right) {} }

function is_number(Term $term, int $value): bool { return $term instanceof Number && $term->value === $value; }

function sum(Term $left, Term $right): Term
{
    return match (true) {
        is_number($left, 0) => $right,
        is_number($right, 0) => $left,
        $left instanceof Number && $right instanceof Number => new Number($left->value + $right->value),
        default => new Sum($left, $right),
    };
}

function product(Term $left, Term $right): Term
{
    if (is_number($left, 0) || is_number($right, 1)) return $left;
    return is_number($right, 0) || is_number($left, 1) ? $right : new Product(left: $left, right: $right);
}

interface Visitor {}
final class Derivative implements Visitor
{
    public function onNumber(Number $term): Term { return new Number(0); }
    public function onVariable(Variable $term): Term { return new Number(1); }
    public function onSum(Sum $term): Term { return sum($term->left->accept($this), $term->right->accept($this)); }
    public function onProduct(Product $term): Term
    {
        return sum(product($term->left->accept($this), $term->right), product($term->left, $term->right->accept($this)));
    }
}
final class Value implements Visitor
{
    public function __construct(private int $x) {}
    public function onNumber(Number $term): int { return $term->value; }
    public function onVariable(Variable $term): int { return $this->x; }
    public function onSum(Sum $term): int { return ($term->left->accept($this) + $term->right->accept($this)) % 65521; }
    public function onProduct(Product $term): int { return $term->left->accept($this) * $term->right->accept($this) % 65521; }
}

$total = 0;
for ($round = 0; $round < 60 * ($argv[1] ?? 1); $round++) {
    $term = array_reduce(range(1, 9), fn($term, $root) => product($term, sum(new Variable, new Number($root))), new Variable);
    for ($order = 0; $order < 4; $order++) $term = $term->accept(new Derivative);
    $total += $term->accept(new Value($round));
}
echo $total, "\n";
