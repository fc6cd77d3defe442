<?php
// calf 0.1.0 wrote these texts, with ~ for a NUL here. Every release must read them, also where PHP 8.5 refuses one.
enum Suit: string { case Hearts = 'h'; }
class Base { protected $shared = [1.5, -0.0]; private $own = 'x'; function __construct(public readonly int $id) {} }
class Record extends Base { private $own = 'child'; }
class Tasks extends SplPriorityQueue {
    private array $saved = [];
    function __sleep() { $this->saved = iterator_to_array(clone $this, false); return ['saved']; }
    function __wakeup() { foreach ($this->saved as $rank => $task) $this->insert($task, -$rank); }
}

$stored = [
    'a:6:{i:0;N;i:1;b:1;i:2;i:-9223372036854775808;i:3;d:0.1;i:4;d:INF;i:5;s:2:"é";}',
    'a:2:{i:0;i:1;i:1;R:2;}',
    'O:8:"stdClass":1:{s:4:"self";r:1;}',
    'E:11:"Suit:Hearts";',
    'O:6:"Record":4:{s:9:"~*~shared";a:2:{i:0;d:1.5;i:1;d:-0;}s:9:"~Base~own";s:1:"x";s:2:"id";i:7;s:11:"~Record~own";s:5:"child";}',
    'O:11:"ArrayObject":4:{i:0;i:0;i:1;a:1:{s:1:"a";i:1;}i:2;a:0:{}i:3;N;}',
    'O:13:"SplFixedArray":2:{i:0;i:1;i:1;i:2;}',
    'O:8:"SplQueue":3:{i:0;i:4;i:1;a:1:{i:0;s:3:"job";}i:2;a:0:{}}',
    'O:16:"SplObjectStorage":2:{i:0;a:2:{i:0;O:8:"stdClass":1:{s:4:"self";r:3;}i:1;s:4:"note";}i:1;a:0:{}}',
    'O:14:"LogicException":7:{s:10:"~*~message";s:3:"why";s:17:"~Exception~string";s:0:"";s:7:"~*~code";i:2;s:7:"~*~file";s:5:"a.php";s:7:"~*~line";i:12;s:16:"~Exception~trace";a:0:{}s:19:"~Exception~previous";N;}',
    'O:10:"SplMinHeap":0:{}',
    'O:5:"Tasks":1:{s:12:"~Tasks~saved";a:2:{i:0;s:6:"sooner";i:1;s:5:"later";}}',
];
foreach ($stored as $text) {
    $value = unserialize(strtr($text, '~', "\0"));
    $is_same = strtr(serialize($value), "\0", '~') === $text;
    echo get_debug_type($value), ': ', $value instanceof SplHeap || $value instanceof SplPriorityQueue
        ? json_encode(iterator_to_array($value, false))
        : var_export($is_same, true), "\n";
}
