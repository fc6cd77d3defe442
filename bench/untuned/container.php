<?php
// A container that wires constructors by reflection, and middleware around each request.

interface Store { public function get(string $key): ?string; }
final class MemoryStore implements Store
{
    public function __construct(private array $values = ['/a' => 'first', '/b' => 'second']) {}
    public function get(string $key): ?string { return $this->values[$key] ?? null; }
}
final class Pages
{
    public function __construct(private Store $store, private string $fallback = 'none') {}
    public function show(string $path, int $repeat = 1): string { return str_repeat($this->store->get($path) ?? $this->fallback, $repeat); }
}

final class Container
{
    private array $shared = [];

    public function __construct(private array $aliases) {}

    public function make(string $name): object
    {
        $class = new ReflectionClass($this->aliases[$name] ?? $name);
        $arguments = [];
        foreach ($class->getConstructor()?->getParameters() ?? [] as $parameter) {
            if (!$parameter->isOptional()) $arguments[$parameter->name] = $this->make($parameter->getType()->getName());
        }
        return $this->shared[$name] ??= new ($class->name)(...$arguments);
    }
}

$middleware = [
    static fn(array $request, callable $next) => strtoupper($next($request)),
    static fn(array $request, callable $next) => $next([...$request, 'repeat' => strlen($request['path'])]),
    static function (array $request, callable $next) {
        try {
            return $next($request);
        } finally {
            $GLOBALS['served']++;
        }
    },
];

$served = $size = 0;
for ($number = 0; $number < 120000 * ($argv[1] ?? 1); $number++) {
    $container = new Container([Store::class => MemoryStore::class]);
    $handler = array_reduce(
        array_reverse($middleware),
        fn($next, $layer) => fn($request) => $layer($request, $next),
        fn($request) => call_user_func_array([$container->make(Pages::class), 'show'], $request),
    );
    $size += strlen($handler(['path' => ['/a', '/b', '/other'][$number % 3]]));
}
echo "$served $size\n";
