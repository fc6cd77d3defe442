<?php
// The operand is converted before the place is fetched, so neither write is lost.
class Widget {
    function __construct(private Closure $effect) {}
    function __toString() { ($this->effect)(); return '<widget>'; }
}
class Page {
    public $parts = ['html' => '<p>'];
}

$page = new Page;
$page->parts['html'] .= new Widget(function () use ($page) { $page->parts['css'] = 'bold'; });
$page->parts['html'] .= new Widget(function () use ($page) { $page->parts += range(1, 9); });
echo json_encode($page), "\n";

$bag = new stdClass;
$bag->html = '<p>';
$bag->html .= new Widget(function () use ($bag) { $bag->css = 'bold'; });
echo json_encode($bag), "\n";

$totals = ['sum' => 1];
set_error_handler(function () use (&$totals) { $totals['warnings'] = ($totals['warnings'] ?? 0) + 1; });
$totals['sum'] += '2 apples';
$totals['sum'] *= $undefined;
echo json_encode($totals), "\n";
