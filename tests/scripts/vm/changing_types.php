<?php
// Each site is first specialised for one type and then meets the others, in every order.
set_error_handler(function ($level, $message) { echo "[$message] "; });

class Holder
{
    public function __construct(public $value) {}
    public function element($key) { return $this->value[$key]; }
    public function exists($key) { return isset($this->value[$key]) ? 'yes' : 'no'; }
    public function orElse($key) { return $this->value[$key] ?? 'none'; }
    public function scaled($by) { return $by * $this->value; }
    public function isWord() { return $this->value === 'word' ? 'yes' : 'no'; }
    public function store($key, $item) { $this->value[$key] = $item; return $this->value; }
}

$bodies = [
    'return $a * $b + $a;',
    '$c = $a * $a - $b * $b + $a; return $c;',
    'return $a * $b + $b * $b <= 4.0 ? 1 : 0;',
    '$sum = $b; $sum += $a * $b; return $sum;',
    'return $a % 2 === 0 ? "even" : "odd";',
    '$list = [5, 6, 7, 8]; return $list[$a - 1];',
    '$grid = [[1, 2], "ab", 3 => [3 => $b]]; return $grid[$a][$a];',
    '$n = 0; for ($i = 0; $i < strlen($a) && $n < 5; $i++) $n++; return $n;',
    '$n = 0; for ($i = $a; $i < $b; $i++) if (++$n > 3) break; return $i;',
    'return (new Holder($a))->element($b);',
    'return (new Holder($a))->exists($b);',
    'return (new Holder($a))->orElse($b);',
    'return (new Holder($a))->scaled($b);',
    'return (new Holder($a))->isWord();',
    'return (new Holder($a))->store($b, $a);',
];
$operands = [[1, 3], [1.5, 0.5], [PHP_INT_MAX, 2], ['word', 1], [[7, 8], 1], [['k' => 9], 'k'], ['3', 2.0], [null, 0]];

function outcome(Closure $site, array $pair): string
{
    try {
        return json_encode($site(...$pair), JSON_PRESERVE_ZERO_FRACTION);
    } catch (Error $error) {
        return $error->getMessage();
    }
}

foreach ($bodies as $body) {
    $transcripts = [];
    foreach (array_keys($operands) as $first) {
        $site = eval("return function (\$a, \$b) { $body };");
        ob_start();
        outcome($site, $operands[$first]);
        ob_clean();
        foreach ($operands as $pair) echo '  ', outcome($site, $pair), "\n";
        $transcripts[ob_get_clean()] = true;
    }
    echo $body, "\n", implode("or\n", array_keys($transcripts));
}
