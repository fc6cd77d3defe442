<?php
// A web framework: immutable requests, middleware, a router, a facade, views, and errors that become responses.

namespace Web;

enum Verb: string
{
    case Get = 'GET';
    case Post = 'POST';
    case Put = 'PUT';
    case Delete = 'DELETE';

    public function isSafe(): bool
    {
        return match ($this) {
            self::Get => true,
            self::Post, self::Put, self::Delete => false,
        };
    }
}

class HttpError extends \RuntimeException {}

final class NotFound extends HttpError
{
    public function __construct(string $path, ?\Throwable $previous = null)
    {
        parent::__construct("Nothing at $path", 404, $previous);
    }
}

final class User
{
    public ?self $manager = null;
    public string $label {
        get => ucfirst($this->name) . ($this->manager?->name ? " ({$this->manager->name})" : '');
    }
    public float $credit = 0 {
        set => max(0, $value);
    }

    public function __construct(public readonly string $name) {}

    public function boss(): ?self
    {
        return $this->manager;
    }
}

trait HasHeaders
{
    private array $headers = [];

    public function withHeader(string $name, string ...$values): static
    {
        $copy = clone $this;
        $copy->headers[strtolower($name)] = [...$this->headers[strtolower($name)] ?? [], ...$values];
        return $copy;
    }

    public function header(string $name, ?string $default = null): ?string
    {
        return isset($this->headers[$name]) ? implode(', ', $this->headers[$name]) : $default;
    }
}

final class Request
{
    use HasHeaders;

    public function __construct(
        public readonly Verb $verb = Verb::Get,
        public readonly string $path = '/',
        public readonly array $query = [],
        public readonly string $body = '',
        public readonly ?User $user = null,
    ) {}

    public function with(mixed ...$changes): self
    {
        return clone($this, $changes);
    }
}

final class Response implements \Stringable
{
    use HasHeaders;

    public function __construct(public string $body = '', public int|string $status = 200) {}

    public function __toString(): string
    {
        return "$this->status {$this->header('vary', default: '-')} $this->body";
    }
}

final class Meter
{
    public static int $open = 0;
    private static ?self $shared = null;
    private array $counts = [];

    public static function shared(): self
    {
        return self::$shared ??= new self();
    }

    public function count(string $name, int $by = 1): int
    {
        return $this->counts[$name] = ($this->counts[$name] ?? 0) + $by;
    }
}

final class Span
{
    public function __construct(private string $name)
    {
        Meter::$open++;
    }

    public function __destruct()
    {
        Meter::$open--;
        Metrics::count($this->name);
    }
}

final class Metrics
{
    public static function __callStatic(string $method, array $arguments): mixed
    {
        return Meter::shared()->$method(...$arguments);
    }
}

final class Timing
{
    public function __invoke(Request $request, callable $next): Response
    {
        $span = new Span($request->verb->name);
        try {
            return $next($request)->withHeader('Vary', 'accept', 'cookie');
        } finally {
            unset($span);
        }
    }
}

final class Guard
{
    public static function rescue(Request $request, callable $next): Response
    {
        try {
            return $next($request);
        } catch (HttpError $error) {
            return new Response(status: $error->getCode(), body: $error->getMessage());
        } catch (\JsonException | \ValueError | \TypeError | \ArithmeticError $error) {
            return new Response(status: 400, body: $error::class);
        }
    }

    public function identify(Request $request, \Closure $next): Response
    {
        static $users = [];
        $name = $request->header('user');
        if ($name === null) {
            return $request->verb->isSafe() ? $next($request) : throw new HttpError('Who?', 401);
        }
        $user = $users[$name] ??= new User($name);
        $user->manager ??= $name === 'u0' ? null : $users['u0'] ?? null;
        return $next($request->with(user: $user));
    }
}

function view(\Closure $template, array $data): string
{
    ob_start();
    try {
        $template($data + ['title' => 'Shop']);
        return ob_get_contents();
    } finally {
        ob_end_clean();
    }
}

abstract class Controller
{
    public const PAGE = 3;

    protected function json(mixed $value, int $status = 200): Response
    {
        return new Response(json_encode($value, JSON_THROW_ON_ERROR), $status);
    }
}

final class Orders extends Controller
{
    public function show(Request $request, int $id, string $format = 'json'): Response
    {
        $share = intdiv(1000, $id % 9) + 1000 % ($id % 11);
        $boss = $request->user?->boss()?->label;
        $page = static::PAGE;
        return $this->json(compact('id', 'share', 'boss', 'format', 'page'));
    }

    public function update(Request $request, int $id): Response
    {
        $order = json_decode($request->body, flags: JSON_THROW_ON_ERROR);
        $order->id = $id;
        $order->total *= 2;
        $request->user->credit += $order->total - ($order->discount ?? 30);
        return $this->json((array) $order + ['credit' => $request->user->credit], status: 201);
    }

    public function index(Request $request): Response
    {
        $template = static function (array $data): void {
            extract($data);
            echo '<h1>', htmlspecialchars($title), '</h1>';
            foreach ($rows as $number => ['name' => $name, 'price' => $price]) {
                echo "<li id=\"r$number\">", $name, ' ', $price, '</li>';
            }
        };
        $row = fn($number) => ['name' => "item $number", 'price' => $number * 1.25];
        return new Response(view($template, ['rows' => array_map($row, range(1, $request->query['n'] ?? 2))]));
    }
}

function route(Request $request): Response
{
    $parts = explode('/', trim($request->path, '/'));
    $class = __NAMESPACE__ . '\\' . ucfirst(array_shift($parts));
    if (!class_exists($class)) {
        throw new NotFound($request->path);
    }
    switch ($request->verb) {
        case Verb::Get:
            $action = $parts === [] ? 'index' : 'show';
            break;
        case Verb::Put:
        case Verb::Post:
            $action = 'update';
            break;
        default:
            throw new HttpError('Not allowed', 405);
    }
    return (new $class())->$action($request, ...($parts ? ['id' => $parts[0]] : []));
}

$layers = [[new Guard(), 'identify'], new Timing(), Guard::class . '::rescue'];
$wrap = fn(callable $next, callable $layer) => fn(Request $request): Response => $layer($request, $next);
$verbs = ['GET', 'GET', 'PUT', 'GET', 'POST', 'DELETE', 'GET'];
$check = 0;
for ($number = 0; $number < 40000 * ($argv[1] ?? 1); $number++) {
    $request = new Request(
        path: match (true) {
            $number % 13 === 0 => '/missing',
            $number % 17 === 0 => '/orders/x',
            $number % 7 === 0 => '/orders',
            default => "/orders/$number",
        },
        verb: Verb::tryFrom($verbs[$number % 7]) ?? Verb::Get,
        body: $number % 5 ? '{"total": ' . $number % 50 . '}' : '{"total": ',
    );
    if ($number % 11) {
        $request = $request->withHeader('User', 'u' . $number % 8);
    }
    $check = crc32($check . array_reduce($layers, $wrap, route(...))($request));
}
echo $check, ' ', Metrics::count('Get', by: 0), ' ', Meter::$open, "\n";
