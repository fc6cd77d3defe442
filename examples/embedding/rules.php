<?php
// The pricing rules that host.c loads. The host provides list_price().

function price(string $product, int $quantity): array
{
    if ($quantity < 1) {
        throw new InvalidArgumentException('order at least one');
    }
    $cents = list_price($product) * $quantity;
    if ($quantity >= 10) {
        return ['cents' => intdiv($cents * 9, 10), 'note' => '10% off for ten or more'];
    }
    return ['cents' => $cents, 'note' => 'list price'];
}

echo "Rules loaded\n";
