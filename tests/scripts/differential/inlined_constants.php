<?php
const WORD = 'word', NUMBER = 7;

class Source {
    const LIMIT = 9;
    public $stored = 0;

    function limit($unused) { return Source::LIMIT; }
    function store() { $this->stored = NUMBER; }
}

function word($first, $second) { return WORD; }
function plus($number) { return $number + NUMBER; }

// Each body is optimized once its constants are known, and then runs with no frame.
for ($round = 0; $round < 5; ++$round) {
    $source = new Source;
    $source->store();
    echo word($round, 1), ' ', plus($round), ' ', $source->limit($round), ' ', $source->stored, "\n";
}
