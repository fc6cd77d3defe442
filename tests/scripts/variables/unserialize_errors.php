<?php
enum Suit { case Hearts; const Wild = self::Hearts; }
set_error_handler(function ($severity, $message) { echo "  $severity $message\n"; });

$texts = [
    '', 'x', 'i:1', 'i:+1;', 'i:99999999999999999999;', 'b:2;', 'd:1e;', 'd:.5;', 'd:-0;', 's:5:"abc";', 's:2:"abc";',
    's:3:"abc"x', 'S:2:"\41b";', 'S:1:"\4x";', 'a:1:{}', 'a:1:{N;N;}', 'a:1:{a:0:{}N;}', 'a:1:{i:0;N;', 'a:99:{}',
    'a:1:{i:0;R:5;}', 'a:2:{i:0;i:1;i:1;r:2;}', 'R:1;', 'O:0:"":0:{}', 'O:3:"a b":0:{}', 'O:8:"stdClass":',
    'O:8:"stdClass":-1:{}', 'O:8:"stdClass":0:x', 'C:8:"stdClass":9:{}', 'C:8:"stdClass":1:{ab}', 'C:8:"stdClass":0:{}',
    'E:4:"Suit";', 'E:6:"Nope:A";', 'E:10:"stdClass:A";', 'E:6:"Suit:A";', 'E:9:"Suit:Wild";',
];
foreach ($texts as $text) {
    echo $text, "\n";
    $value = unserialize($text);
    if ($value !== false) echo '  ', serialize($value), "\n";
}

$nested = 'a:1:{i:0;a:1:{i:0;a:1:{i:0;N;}}}';
var_dump(unserialize($nested, ['max_depth' => 2]), unserialize($nested, ['max_depth' => 3]) !== false);
