<?php
$fixed = SplFixedArray::fromArray([3 => 'd', 1 => 'b']);
$fixed['0'] = 'a';
echo json_encode([$fixed, isset($fixed[2]), isset($fixed[1]), count($fixed)]), "\n";
foreach ($fixed as $index => $letter) {
    echo "$index=$letter ";
    if ($index === 1) $fixed->setSize(3);
}
print_r(unserialize(serialize($fixed)));

$fixed[2] = new class($fixed) {
    public function __construct(private SplFixedArray $owner) {}
    public function __destruct() { echo 'freed at size ', count($this->owner), "\n"; }
};
$fixed->setSize(1);
foreach ([fn() => $fixed[1], fn() => $fixed['x'], fn() => $fixed->setSize(-1), fn() => SplFixedArray::fromArray(['k' => 1])] as $call) {
    try {
        $call();
    } catch (Throwable $e) {
        echo get_class($e), ': ', $e->getMessage(), "\n";
    }
}
