<?php
// Value objects with hooks and pipes, over dates and text.

final class Booking
{
    public int $nights { get => $this->arrival->diff($this->departure)->days; }
    public string $guest { set => mb_convert_case(trim($value), MB_CASE_TITLE); }

    public function __construct(string $guest, public private(set) DateTimeImmutable $arrival, public private(set) DateTimeImmutable $departure)
    {
        $this->guest = $guest;
    }

    public function moved(int $days): self
    {
        $by = new DateInterval("P{$days}D");
        return clone($this, ['arrival' => $this->arrival->add($by), 'departure' => $this->departure->add($by)]);
    }
}

function slug(string $text): string
{
    return $text |> mb_strtolower(...) |> (fn($lower) => preg_replace('/\W+/u', '-', $lower)) |> (fn($dashed) => trim($dashed, '-'));
}

$first = new DateTimeImmutable('2024-01-01 15:00', new DateTimeZone('Europe/Lisbon'));
$guests = [' zoë müller', 'JOÃO silva ', "d'arcy o'neil", 'li wei'];
$weeks = [];
for ($number = 0; $number < 50000 * ($argv[1] ?? 1); $number++) {
    $booking = new Booking($guests[$number % 4], $first, $first->modify('+' . (1 + $number % 9) . ' days'))->moved($number % 365);
    $key = sprintf('%s/%s', $booking->arrival->format('o-W'), slug($booking->guest));
    $weeks[$key] = ($weeks[$key] ?? 0) + $booking->nights;
}
ksort($weeks);
echo count($weeks), ' ', md5(serialize($weeks)), "\n";
