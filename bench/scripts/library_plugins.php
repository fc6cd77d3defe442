<?php
// A host that checks its surroundings, wires plugins by reflection, scans their source and renders their views.

interface Plugin
{
}

final class Clock
{
}

abstract class BasePlugin implements Plugin
{
    public const API = 3;
    public int $calls = 0;
    protected string $state = 'new';
}

final class Greeter extends BasePlugin
{
    public function __construct(private Clock $clock, public string $greeting = 'hello')
    {
    }

    /** Counts, and greets. */
    public function run(int $times = 1): int
    {
        return $this->calls += $times;
    }
}

final class Auditor extends BasePlugin
{
    public function __construct(private Clock $clock)
    {
    }

    public function run(): int
    {
        return strlen($this->state) + count(debug_backtrace(DEBUG_BACKTRACE_IGNORE_ARGS, 1));
    }
}

const SOURCE = <<<'PHP'
    <?php // A hook.
    function on_save(array $post, $limit = 10) { return $post['title'] . " by {$post['user']->name}"; }
    PHP;

function check_surroundings(int $round): int
{
    $old = ini_set('precision', $round % 2 ? '12' : '14');
    $score = (int) ini_get('precision') + (int) extension_loaded('json') + (int) function_exists('on_save');
    ini_set('precision', $old);
    $score += (int) defined('HOST_DEBUG') + (int) defined('BasePlugin::API') + constant('PHP_INT_SIZE');
    @trigger_error('The old hook names are going away', E_USER_DEPRECATED);
    return $score + strlen(error_get_last()['message']) + (int) (getenv('HOST_PLUGINS') === false);
}

function wire(string $name): Plugin
{
    $class = new ReflectionClass($name);
    $arguments = [];
    foreach ($class->getConstructor()->getParameters() as $parameter) {
        $type = $parameter->getType();
        $arguments[] = $type->isBuiltin() ? $parameter->getDefaultValue() : new ($type->getName())();
    }
    if (!$class->isInstantiable() || !$class->implementsInterface(Plugin::class)) {
        throw new LogicException("$name is no plugin");
    }
    return $class->newInstanceArgs($arguments);
}

function inspect(Plugin $plugin): int
{
    $class = new ReflectionObject($plugin);
    $score = strlen($class->getName() . $class->getShortName());
    $score += count($class->getAttributes()) + (int) $class->hasMethod('stop');
    foreach ($class->getMethods() as $method) {
        $score += $method->isPublic() ? strlen((string) $method->getDocComment()) : 0;
    }
    $state = new ReflectionProperty($plugin, 'state');
    $state->setValue($plugin, $state->getValue($plugin) . ', wired');
    $score += (new ReflectionMethod($plugin, 'run'))->invoke($plugin) + count($class->getProperties());
    $score += count(class_implements($plugin)) + count(get_class_methods($plugin)) + strlen(get_parent_class($plugin));
    $score += (int) method_exists($plugin, 'run') + (int) property_exists($plugin, 'calls');
    return $score + strlen(spl_object_hash($plugin));
}

function scan(): int
{
    $names = 0;
    foreach (token_get_all(SOURCE) as $token) {
        $names += is_array($token) && $token[0] === T_VARIABLE ? strlen($token[1]) : 0;
    }
    return $names;
}

function render(string $view, array $variables): int
{
    if (!is_file($view) || !file_exists($view) || is_dir($view) || filesize($view) === 0 || !realpath($view)) {
        return 0;
    }
    extract($variables);
    ob_start();
    include $view;
    require_once $view;
    return strlen(ob_get_clean());
}

$view = tempnam(sys_get_temp_dir(), 'view');
file_put_contents($view, '<li><?= $name ?>: <?= $round ?></li>');
$check = 0;
for ($round = 0; $round < 20000 * ($argv[1] ?? 1); $round++) {
    $name = $round % 2 ? Greeter::class : Auditor::class;
    $check += check_surroundings($round) + inspect(wire($name));
    $check += $round % 2 ? scan() : render($view, compact('name', 'round'));
}
unlink($view);
echo "$round plugins\n$check\n";
