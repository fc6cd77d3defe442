<?php
echo json_encode(whole_keys()), "\n";
walk_queues();
foreach (['1.5x', '-.5e1', '+2.', '-0', '1e', '1e999', '1e-999', '0x1A', 'nan', 'inf', ' 1', '-', '.'] as $text) {
    [$number, $length] = read_number($text);
    echo "'$text': $number from $length\n";
}
