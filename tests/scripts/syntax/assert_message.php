<?php
try {
    assert(0 && function (?int $a = 1, &...$rest) use (&$b): static {
        foreach ($a as $key => [$x, , $y]) {
            if (!$x?->field) continue; elseif ($y) break; else echo "$x[0] {$y}s\n";
        }
        return match (true) { $a > 1, $a < -1 => ($a + 1) * 2, default => new class extends Base {} };
    });
} catch (AssertionError $error) {
    echo $error->getMessage(), "\n";
}
