<?php
// A `callable` parameter and `$value()` accept different things, and word their refusals differently.
function attempt(Closure $action) {
    try {
        echo json_encode($action()), "\n";
    } catch (Error $error) {
        echo get_class($error), ': ', $error->getMessage(), "\n";
    }
}

abstract class Shape {
    abstract static function sides();
    static function kind() { return static::class; }
    function area() { return 'area of ' . static::class; }
    protected function outline() { return 'outline'; }
    private function secret() { return 'secret of Shape'; }
    function viaCallback($callable) { return call_user_func($callable); }
}
class Square extends Shape {
    static function sides() { return 4; }
    function secret() { return 'secret of Square'; }
    function area() { return 'overridden'; }
    function fromInside($callable) { return call_user_func($callable); }
}
class Anything {
    function __call($name, $arguments) { return "instance $name"; }
    static function __callStatic($name, $arguments) { return "static $name"; }
    function __invoke() { return 'invoked'; }
    private function hidden() {}
    function fromInside($callable) { return call_user_func($callable); }
}

$square = new Square;
$candidates = [
    'pi', '\PI', 'missing', '', '::', 'Square::', 'Square::sides', 'Square::kind', 'Shape::sides', 'Square::area',
    'Nowhere::f', 'self::kind', ['Square', 'KIND'], [$square, 'kind'], [$square, 'outline'], [$square, 'nothing'],
    [$square, 'Shape::area'], [$square, 'parent::area'], [$square, 'Anything::f'], [1, 'f'], [$square, 1], [$square],
    ['a' => 'Square', 'b' => 'kind'], [new Anything, 'hidden'], ['Anything', 'hidden'], 'Anything::other',
    new Anything, $square, [fn() => 'closure', '__invoke'], 42, null,
];
foreach ($candidates as $candidate) {
    is_callable($candidate, true, $name);
    echo "-- $name\n";
    attempt(fn() => call_user_func($candidate));
    attempt(fn() => $candidate());
}

echo "-- from inside a class\n";
foreach (['self::kind', 'parent::kind', 'static::area', 'Shape::area', ['parent', 'outline'], 'Shape::secret'] as $name) {
    attempt(fn() => $square->fromInside($name));
}
attempt(fn() => $square->viaCallback([$square, 'secret']));
attempt(fn() => $square->viaCallback('parent::kind'));
attempt(fn() => (new Anything)->fromInside('Anything::other'));
