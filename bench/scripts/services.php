<?php
// The dynamic side of a web framework: a container, magic members, ArrayAccess, iterators, events and middleware.

namespace App;

class Settings implements \ArrayAccess, \IteratorAggregate
{
    public function __construct(private array $items = []) {}

    public function offsetExists(mixed $path): bool
    {
        return $this->offsetGet($path) !== null;
    }

    public function offsetGet(mixed $path): mixed
    {
        $value = $this->items;
        foreach (explode('.', $path) as $key) {
            if (!is_array($value) || !isset($value[$key])) {
                return null;
            }
            $value = $value[$key];
        }
        return $value;
    }

    public function offsetSet(mixed $key, mixed $value): void
    {
        $this->items[$key] = $value;
    }

    public function offsetUnset(mixed $key): void
    {
        unset($this->items[$key]);
    }

    public function getIterator(): \Iterator
    {
        return new \ArrayIterator($this->items);
    }
}

class Pages implements \Iterator
{
    private $page = 0;

    public function __construct(private array $rows, private int $size) {}

    public function current(): array
    {
        return array_slice($this->rows, $this->page * $this->size, $this->size);
    }

    public function key(): int
    {
        return $this->page;
    }

    public function next(): void
    {
        ++$this->page;
    }

    public function rewind(): void
    {
        $this->page = 0;
    }

    public function valid(): bool
    {
        return $this->page * $this->size < count($this->rows);
    }
}

class Record
{
    private $fields = [];

    public function __get($name)
    {
        $getter = 'get' . ucfirst($name);
        return method_exists($this, $getter) ? $this->$getter() : $this->fields[$name];
    }

    public function __set($name, $value)
    {
        $this->fields[$name] = $value;
    }

    public function __isset($name)
    {
        return isset($this->fields[$name]);
    }

    public function __call($method, $arguments)
    {
        if (strncmp($method, 'set', 3) !== 0) {
            throw new \BadMethodCallException(sprintf('%s has no method %s()', get_class($this), $method));
        }
        $this->{lcfirst(substr($method, 3))} = $arguments[0];
        return $this;
    }

    public static function __callStatic($method, $arguments)
    {
        return (new static())->{'set' . substr($method, 4)}(...$arguments);
    }
}

class User extends Record
{
    protected function getLabel()
    {
        return $this->name . (isset($this->role) ? " ($this->role)" : '');
    }
}

class Events
{
    private array $listeners = [];

    public function on(string $event, callable $listener, int $priority = 0): void
    {
        $this->listeners[$event][$priority][] = $listener;
        krsort($this->listeners[$event]);
    }

    public function fire(string $event): void
    {
        foreach (array_merge(...$this->listeners[$event] ?? []) as $listener) {
            call_user_func_array($listener, array_slice(func_get_args(), 1));
        }
    }
}

class Statistics
{
    public $types = [];
    public static $open = 0;

    public function __invoke(object $request): void
    {
        foreach (get_object_vars($request) as $name => $value) {
            $type = is_scalar($value) ? gettype($value) : get_debug_type($value);
            $this->types[$type] ??= 0;
            $this->types[$type]++;
        }
    }
}

final class Transaction
{
    public function __construct()
    {
        Statistics::$open++;
    }

    public function __destruct()
    {
        Statistics::$open--;
    }
}

class Container
{
    private static ?Container $instance = null;
    private array $shared = [];

    public static function instance(): static
    {
        return static::$instance ??= new static();
    }

    public function get(string $name): object
    {
        $class = __NAMESPACE__ . '\\' . str_replace(' ', '', ucwords(strtr($name, '_', ' ')));
        if (!isset($this->shared[$class]) && class_exists($class)) {
            $this->shared[$class] = new $class();
        }
        return $this->shared[$class];
    }
}

class UserController
{
    public function show(\stdClass $request, int $id, string $format = 'text'): array
    {
        $transaction = new Transaction();
        $user = User::withName("user$id")->setRole($id % 3 ? 'editor' : null);
        if ($id % 16 === 0) {
            $user->promote();
        }
        return ['status' => 200, 'body' => $user->label] + compact('format');
    }

    public function index(\stdClass $request, int $id): array
    {
        $body = '';
        foreach (new Pages(range(1, 5 + $id % 7), $request->settings['paging.size']) as $number => $rows) {
            $body .= $number . ':' . implode(',', $rows) . ';';
        }
        return ['status' => 200, 'body' => $body];
    }
}

/** The line that a request leaves in the log. */
function log_line(\stdClass $request, array $response): string
{
    set_error_handler(fn () => true);
    $level = \defined('LOG_LEVEL') ? \constant('LOG_LEVEL') : error_reporting() & E_ERROR;
    restore_error_handler();
    [$client] = sscanf($request->client, '%d');
    $path = urldecode(stripslashes($request->url));
    $kinds = array_filter([
        'list' => is_iterable($response['headers']) && array_is_list($response['headers']),
        'settings' => is_a($request->settings, Settings::class) || is_subclass_of($request, Record::class),
        'text' => \function_exists('mb_strlen') && mb_check_encoding($response['body'], 'UTF-8'),
        'user' => strncasecmp($path, '/USER', 5) === 0 && substr_compare($path, '=2', -2) === 0,
    ]);
    $place = dirname($path) . ' ' . basename($path) . ' ' . pathinfo($path, PATHINFO_FILENAME);
    $time = gmdate('Y-m-d H:i:s', $request->number * 977);
    return vsprintf('%s %d v%d %s [%s]', [$time, $level, $client, $place, implode(',', array_keys($kinds))]);
}

function route(\stdClass $request): array
{
    $url = parse_url($request->url);
    [$resource, $action, $id] = explode('/', trim($url['path'], '/')) + [2 => '0'];
    $handler = [Container::instance()->get("{$resource}_controller"), $action];
    if (!is_callable($handler) || !is_numeric($id)) {
        throw new \OutOfBoundsException('No route for ' . rawurlencode($request->url), 404);
    }
    return $handler($request, $id);
}

$middleware = [
    function ($request, $next) {
        try {
            return $next($request);
        } catch (\Exception $error) {
            return ['status' => $error->getCode() ?: 500, 'body' => $error->getMessage()];
        }
    },
    function ($request, $next) {
        $headers = ['cache' => 'none'];
        foreach ($request->settings as $name => $value) {
            if (is_string($value) || is_int($value)) {
                $headers[strtolower($name)] = (string) $value;
            }
        }
        return array_replace($next($request), ['headers' => $headers]);
    },
    function ($request, $next) {
        $request->settings['Request'] = $request->number;
        $request->debug = isset($request->settings['app.debug']) && version_compare($request->client, '2.1.0', '>=');
        Container::instance()->get('events')->fire('request', $request);
        return $next($request);
    },
];
$application = route(...);
foreach (array_reverse($middleware) as $layer) {
    $application = fn ($request) => $layer($request, $application);
}
$statistics = Container::instance()->get('statistics');
Container::instance()->get('events')->on('request', $statistics);
$settings = new Settings(['Server' => 'demo', 'app' => ['debug' => true], 'paging' => ['size' => 4]]);

$statuses = [200 => 0, 404 => 0, 500 => 0];
$bytes = 0;
for ($number = 0; $number < 15000 * ($argv[1] ?? 1); $number++) {
    $action = $number % 25 ? ['show', 'index'][$number % 2] : 'missing';
    $url = "/user/$action/$number?page=2";
    $request = (object) ['url' => $url, 'number' => $number, 'client' => '2.' . $number % 3 . '.0-beta1'];
    $request->settings = $settings;
    ['status' => $status, 'body' => $body] = $response = $application($request);
    $bytes += $status === 200 && $number % 7 === 0 ? strlen(log_line($request, $response)) : 0;
    $statuses[$status]++;
    $bytes += strlen($body);
}
echo json_encode([$statuses, $statistics->types, $bytes, Statistics::$open]), "\n";
