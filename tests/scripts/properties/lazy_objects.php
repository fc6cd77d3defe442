<?php
class Connection {
    public array $log = ['default'];
    public function __construct(public string $host, public readonly int $port = 80) {}
    public function host(): string { return $this->host; }
    public function note(string $line): void { $this->log[] = $line; }
    public function __destruct() { echo "closing $this->host\n"; }
}

$class = new ReflectionClass(Connection::class);
$ghost = $class->newLazyGhost(function (Connection $object) {
    echo "initializing\n";
    $object->__construct('ghost');
});
$class->getProperty('log')->setRawValueWithoutLazyInitialization($ghost, ['early']);
var_dump($ghost, $class->isUninitializedLazyObject($ghost));
$ghost->note('still lazy');
echo $ghost->host(), "\n";
var_dump($ghost);
unset($ghost);

$proxy = $class->newLazyProxy(fn() => new Connection('real', 443));
$proxy->host .= '!';
$proxy->note('through');
$copy = clone $proxy;
var_dump($proxy, $proxy == $copy);
echo json_encode($proxy), serialize($proxy), "\n";
foreach ($proxy as $name => $value) {
    echo $name, ' ';
}
unset($proxy, $copy);

$tries = 0;
$flaky = $class->newLazyGhost(function (Connection $object) use (&$tries) {
    $object->host = 'half';
    if (++$tries < 2) throw new RuntimeException('refused');
});
try {
    echo $flaky->host;
} catch (RuntimeException $error) {
    var_dump($error->getMessage(), (array) $flaky, $class->isUninitializedLazyObject($flaky));
}
echo $flaky->host, "\n";

$class->resetAsLazyProxy($flaky, fn() => 'no object');
try {
    isset($flaky->port);
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}

// It is never initialized, so it has no destructor to run, and its cycle is collected.
$unused = $class->newLazyGhost(function () use (&$unused) {});
$weak = WeakReference::create($unused);
unset($unused);
gc_collect_cycles();
var_dump($weak->get());
