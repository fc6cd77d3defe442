<?php
// Operands that wait for their operator are freed, oldest first, before the catch runs.
final class Token
{
    public function __construct(public string $name) {}
    public function __destruct() { echo "free $this->name\n"; }
}
function fail() { throw new Exception('failed'); }
function text(string $seed) { return str_repeat($seed, 3); }

function operands(?Token $maybe, bool $flag) {
    try { new Token('left') == (new Token('middle') == fail()); } catch (Exception) { echo "binary\n"; }
    try { new Token('alone') + throw new Exception(); } catch (Exception) { echo "no consumer\n"; }
    try { text('a') . ($flag ? text('b') : throw new Exception()) . fail(); } catch (Exception) { echo "ternary\n"; }
    try { [$maybe ?? new Token('default'), $maybe?->name ?: fail()]; } catch (Exception) { echo "coalesce\n"; }
    try { $rows[text('key')] ??= fail(); } catch (Exception) { echo "assign coalesce\n"; }
    try { [$first, [$second]] = [text('c'), [new Token('listed')]]; } finally { echo "list\n"; }
}
operands(null, false);
operands(new Token('given'), true);
