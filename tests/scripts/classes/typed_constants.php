<?php

const WORD = 'late';
const WHOLE = 2;

interface Limits { const int|float MOST = 1; }
class Gauge implements Limits {
    const float MOST = WHOLE;
    const int BROKEN = WORD;
}
var_dump(Gauge::MOST);
try {
    Gauge::BROKEN;
} catch (TypeError $error) {
    echo $error->getMessage(), ' on line ', $error->getLine(), "\n";
}

class Table {
    const CELLS = [MISSING];
}
try {
    Table::CELLS;
} catch (Error $error) {
    echo $error->getLine(), "\n", $error->getTraceAsString(), "\n";
}

interface Builder {
    function next(): static;
    function step(): callable;
}
final class Last implements Builder {
    function next(): self { return $this; }
    function step(): Closure { return $this->next(...); }
}
var_dump((new Last)->step()());
