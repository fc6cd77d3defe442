<?php
// Keeping and sending a clinic's appointments: serialized, as JSON, in binary frames and as CSV.

enum Urgency: int
{
    case Routine = 0;
    case Soon = 1;
    case Now = 2;
}

final class Patient
{
    public function __construct(public int $id, public string $name, protected ?string $phone, private bool $insured)
    {
    }
}

final class Visit
{
    public ?Visit $earlier = null;
    private array $seen = [];

    public function __construct(
        public Patient $patient,
        public Urgency $urgency,
        protected array $notes,
        public float $fee,
    ) {
    }

    public function __sleep(): array
    {
        return ['earlier', 'patient', 'urgency', 'notes', 'fee'];
    }

    public function __wakeup(): void
    {
        $this->seen = [];
    }
}

final class Room implements JsonSerializable
{
    public function __construct(private string $wing, private int $number)
    {
    }

    public function __serialize(): array
    {
        return ['wing' => $this->wing, 'number' => $this->number];
    }

    public function __unserialize(array $data): void
    {
        ['wing' => $this->wing, 'number' => $this->number] = $data;
    }

    public function jsonSerialize(): mixed
    {
        return "$this->wing/$this->number";
    }
}

const NAMES = ['Ada Moreno', 'Björn Falk', 'Chidi "Chi" Obi', 'Dana Weiss', 'Emre Kaya', 'Fay Lin'];

function through_cache(Visit $visit, Room $room): int
{
    $stored = serialize(['visit' => $visit, 'room' => $room, 'by' => $visit->patient, 'slots' => [9, -10, 14]]);
    $loaded = unserialize($stored);
    return strlen($stored) + $loaded['visit']->patient->id + count($loaded['slots']);
}

function through_json(Visit $visit, Room $room, int $round): int
{
    $message = ['who' => $visit->patient, 'room' => $room, 'fee' => $visit->fee, 'tags' => ['new', null, true, $round]];
    $text = json_encode($message, $round % 4 ? 0 : JSON_PRETTY_PRINT | JSON_UNESCAPED_UNICODE);
    $read = (array) json_decode($text, $round % 2 === 0);
    return strlen($text) + count((array) $read['who']) + json_last_error() + count(get_object_vars((object) $read));
}

function through_frame(Patient $patient, int $round): int
{
    $frame = base64_encode(pack('CnNa12v', 2, $round & 0xffff, $patient->id, $patient->name, 7));
    $bytes = base64_decode($frame, true);
    $fields = unpack('Cversion/nround/Nid/A12name', $bytes);
    $digest = hash('crc32b', $bytes);
    return $fields['round'] + array_sum(unpack('C*', hex2bin($digest))) + (int) hash_equals($digest, bin2hex('none'));
}

function through_sheet($sheet, Visit $visit): int
{
    rewind($sheet);
    fputcsv($sheet, [$visit->patient->id, $visit->patient->name, $visit->fee], escape: '');
    fprintf($sheet, "%d %s\n", $visit->patient->id, $visit->urgency->name);
    fwrite($sheet, "end of visit\n");
    ftruncate($sheet, ftell($sheet));
    fseek($sheet, 0);
    $row = fgetcsv($sheet, escape: '');
    [$id, $urgency] = fscanf($sheet, '%d %s');
    $rest = fgetc($sheet) . fread($sheet, 3) . fgets($sheet) . stream_get_contents($sheet);
    return (int) ((float) $row[2] * 2) + $id + strlen($urgency . $rest) + (int) feof($sheet);
}

mt_srand(21);
$sheet = fopen('php://temp', 'w+');
$check = 0;
$last = null;
for ($round = 0; $round < 20000 * ($argv[1] ?? 1); $round++) {
    $phone = $round % 3 ? "555-01$round" : null;
    $patient = new Patient(mt_rand(1, 90000), NAMES[array_rand(NAMES)], $phone, $round % 2 === 0);
    $visit = new Visit($patient, Urgency::from($round % 3), ['cough', 'since' => $round % 9], mt_rand(80, 900) / 4);
    $visit->earlier = $round % 2 ? $last : null;
    $last = $visit;
    $room = new Room($round % 2 ? 'east' : 'west', $round % 40);
    $check += through_cache($visit, $room) + through_json($visit, $room, $round);
    $check += through_frame($patient, $round) + through_sheet($sheet, $visit);
}
echo "$round visits\n$check\n";
