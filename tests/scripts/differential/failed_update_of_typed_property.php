<?php
// When `op=` throws, PHP leaves the empty value of a declared scalar type behind.
class Record {
    public int $count = 5;
    public ?float $ratio = 2.0;
    public string $name = 'a';
    public mixed $anything = 3;
    public bool $flag = true;
    public array $list = [1];
    public $untyped = 7;
    public static ?string $shared = 'q';
}
function attempt(Closure $code) {
    try {
        $code();
    } catch (Error $e) {
        echo $e->getMessage(), "\n";
    }
}
$record = new Record;
foreach (array_keys(get_object_vars($record)) as $name) {
    attempt(fn () => $record->$name %= 0);
}
attempt(fn () => Record::$shared += []);
var_export([$record, Record::$shared]);

$record = new Record;
$count = &$record->count;
attempt(function () use (&$count) { $count /= 0; });
attempt(fn () => $record->name .= new stdClass);
var_dump($count, $record->name);
