<?php
// Input that is often wrong, checked by code that throws.

final class Invalid extends DomainException {}

enum Currency: string { case Euro = 'EUR'; case Yen = 'JPY'; }

final readonly class Payment
{
    public function __construct(public int $cents, public Currency $currency, public array $tags, public int $parts = 1)
    {
        if (intdiv($cents, $parts) < 10) throw new Invalid('too small');
    }
}

function parse(string $text): Payment
{
    $fields = json_decode($text, true, flags: JSON_THROW_ON_ERROR);
    $tags = array_map(fn($tag) => ctype_alpha($tag) ? $tag : throw new Invalid("bad tag $tag"), $fields['tags'] ?? []);
    return new Payment($fields['cents'], Currency::from($fields['currency']), $tags, $fields['parts'] ?? 1);
}

$inputs = [
    '{"cents":120,"currency":"EUR","tags":["a","b"]}', '{"cents":900,"currency":"JPY","parts":3}',
    '{"cents":500,"currency":"EUR"}', '{"cents":700,"currency":"JPY","tags":["gift"]}',
    '{"cents":"many","currency":"EUR"}', '{"cents":5,"currency":"EUR"}', '{"cents":50,"currency":"XXX"}',
    '{"cents":50,"currency":"EUR","parts":0}', '{"cents":50,"currency":"EUR","tags":["1"]}', '{"cents":',
];
$outcomes = [];
for ($number = 0; $number < 200000 * ($argv[1] ?? 1); $number++) {
    try {
        $outcome = parse($inputs[$number % count($inputs)])->currency->name;
    } catch (Throwable $error) {
        $outcome = $error::class;
    }
    $outcomes[$outcome] = ($outcomes[$outcome] ?? 0) + 1;
}
echo json_encode($outcomes), "\n";
