<?php
final class Point
{
    public int $x = 1;
    public int $double { get => 2 * $this->x; }
    private int $hidden = 3;

    public function all(): array { return [...$this]; }
}

function names(int ...$named): string { return implode(' ', array_keys($named)); }
function pairs(object $object): Generator { yield from $object; }

echo json_encode([0, ...new Point]), json_encode(new Point()->all()), "\n";
echo names(...new Point), "\n";
echo json_encode(iterator_to_array(pairs(new Point))), "\n";
