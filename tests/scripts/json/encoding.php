<?php
class Point { public $x = 1; protected $y = 2; private $z = 3; public int $unset; }
class Wrapper implements JsonSerializable {
    public function __construct(public $inner) {}
    public function jsonSerialize(): mixed { return $this->inner ?? $this; }
}
enum Suit: string { case Hearts = 'H'; }
enum Bare { case One; }

function show($value, int $flags = 0, int $depth = 512) {
    echo var_export(json_encode($value, $flags, $depth), true), ' ', json_last_error_msg(), "\n";
}
show([new Point, new Wrapper([1]), new Wrapper(null), Suit::Hearts, [1 => 'a'], [], new stdClass]);
show(['a' => [1, [], ['b' => null]], 'c' => new stdClass], JSON_PRETTY_PRINT);
show([1.0, 0.1, 1e25, -0.0, 1e-7], JSON_PRESERVE_ZERO_FRACTION);
show(['12', '1e3', ' 1', '0x1', '1e999', '5.0'], JSON_NUMERIC_CHECK);
show("<a href='/'>&\"\x01\x7f é😀\u{2028}");
show("<'/'>&\" é\u{2028}", JSON_HEX_TAG | JSON_HEX_AMP | JSON_HEX_APOS | JSON_HEX_QUOT | JSON_UNESCAPED_UNICODE);
foreach ([0, JSON_INVALID_UTF8_IGNORE, JSON_INVALID_UTF8_SUBSTITUTE, JSON_PARTIAL_OUTPUT_ON_ERROR] as $flags) {
    show(["k\xff" => "a\xe2\x82b"], $flags);
}
$cycle = new stdClass;
$cycle->self = $cycle;
foreach ([$cycle, [NAN], [STDIN], [Bare::One], [[[1]]]] as $bad) {
    show($bad, 0, 2);
    show($bad, JSON_PARTIAL_OUTPUT_ON_ERROR, 2);
}
try { json_encode(INF, JSON_THROW_ON_ERROR); } catch (JsonException $e) { echo $e->getCode(), "\n"; }
