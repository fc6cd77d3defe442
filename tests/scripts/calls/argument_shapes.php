<?php
// Surplus, named and unpacked arguments, each twice: a site's first call and its later ones take different paths.
class Token
{
    public function __construct(public string $name) {}
    public function __destruct() { echo "~$this->name "; }
    public function __invoke($first = 'none', ...$rest) { return [$first, $rest]; }
    public function __call($method, $arguments) { return [$method, $arguments]; }
    public static function make(int $a, int $b = 2, int ...$more) { return [$a, $b, $more]; }
}
function all($first = 0) { $first = 'changed'; return func_get_args(); }
function traced($only) { return (new Exception())->getTrace()[0]['args']; }
function optional(int $a, $b = 'b', ?string $c = null, array $d = [4]) { return [$a, $b, $c, $d, func_num_args()]; }
function by_reference($value, &$out = null, &...$others) { $out = $value; foreach ($others as &$other) $other++; }
function lazily($first, ...$rest) { yield $first; yield from $rest; yield func_num_args(); }
function ignoring() { return 'ignored'; }
function failing() { throw new LogicException('failed'); }

$token = new Token('kept');
$calls = [
    fn() => all(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
    fn() => traced('a', 'b', ['c']),
    fn() => ignoring(new Token('x'), new Token('y')),
    fn() => ignoring(new Token('x'), failing()),
    fn() => failing(new Token('x'), new Token('y')),
    fn() => Token::make(1, 2, 3, '4'),
    fn() => Token::make(1, 2, 3, 'four'),
    fn() => Token::make(1, extra: 3),
    fn() => $token(1, 2, 3),
    fn() => $token(rest: 1),
    fn() => $token->missing(1, name: 2),
    fn() => optional(d: [], a: 1),
    fn() => optional(1, c: 3),
    fn() => optional(b: new Token('x')),
    fn() => optional(1, b: new Token('x'), c: failing()),
    fn() => optional(1, a: 2),
    fn() => optional(1, b: new Token('x'), e: 2),
    fn() => optional(...[1, 2], d: [5]),
    fn() => optional(...[1], ...['c' => 'c']),
    fn() => optional(...[3 => 1, 1 => 2], ...new ArrayIterator(['3'])),
    fn() => optional(...['a' => 1], ...[2]),
    fn() => count(all(...range(1, 5000))),
    fn() => max(...[1, 9], ...[4]),
    fn() => str_pad(length: 4, string: 'a', pad_type: STR_PAD_LEFT),
    fn() => iterator_to_array(lazily(1, 2, 3), false),
    fn() => array_map('all', [1], [2], [3]),
    function () {
        $list = [1, 2, 3, 4];
        by_reference(out: $list[0], value: 7);
        by_reference(...$list);
        return $list;
    },
];
foreach ($calls as $call) {
    for ($round = 0; $round < 2; $round++) {
        try {
            echo json_encode($call()), ' ';
        } catch (Throwable $error) {
            echo preg_replace('/, called in.*/', '', $error->getMessage()), ' ';
            unset($error);
        }
    }
    echo "\n";
}
