<?php
function classify($input) {
    return match (gettype($input)) {
        'integer' {
            $half = intdiv($input, 2);
            "half is $half"
        }
        'array' => {
            foreach ($input as $item) {
                if ($item < 0) break;
                $last = $item;
            }
            match ($last) { 2 { 'stopped at two' } default { 'ran on' } }
        },
        'string' => 'plain arm',
        default { }
    };
}

var_dump(classify(9), classify([1, 2, -1, 3]), classify('a'), classify(1.5));

function numbers() {
    echo 10 + match (true) { default { $sent = yield 1; $sent * 2 } }, "\n";
}
numbers()->send(4);
