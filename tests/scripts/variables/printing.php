<?php
enum Plain { case One; }
enum Suit: string { case Hearts = 'H'; }
class Base { private $hidden = 1; protected $shared = [1.0]; }
#[AllowDynamicProperties]
class Sample extends Base { public int|string $unset; public $nothing; }
class Chosen { function __debugInfo() { return ['shown' => true, 5 => 'five']; } }

$sample = new Sample;
$sample->{7} = "it's\0\\";
$sample->self = $sample;
$alias = &$sample->nothing;
$loop = [1];
$loop[] = &$loop;

$values = [
    null, false, PHP_INT_MIN, -0.0, 1e100, 0.1 + 0.2, NAN, [], ["a\0b" => [[]], -1 => 'x'],
    [Plain::One, Suit::Hearts], $sample, new Chosen, (object) ['list' => [new stdClass]], $loop,
];
foreach ($values as $value) {
    var_dump($value);
    echo print_r($value, true), "\n";
    echo var_export($value, true), "\n\n";
}
