<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

use Random\{Engine, IntervalBoundary, Randomizer};

class ThreeBytes implements Engine {
    private int $count = 0;
    public function generate(): string { return substr(md5((string) $this->count++, true), 0, 3); }
}
class Constant implements Engine {
    public function __construct(private string $bytes) {}
    public function generate(): string { return $this->bytes; }
}

$engines = [
    new Engine\Mt19937(7), @new Engine\Mt19937(7, 1), new Engine\PcgOneseq128XslRr64(-7), new ThreeBytes,
    new Engine\PcgOneseq128XslRr64('0123456789abcdef'), new Engine\Xoshiro256StarStar(7),
    new Engine\Xoshiro256StarStar(str_repeat('abcd', 8)),
];
foreach ($engines as $engine) {
    $random = new Randomizer($engine);
    attempt(fn() => [$random->nextInt(), $random->nextFloat(), $random->getInt(-5, 90), $random->getInt(0, 1 << 40)]);
    attempt(fn() => [bin2hex($random->getBytes(11)), $random->getBytesFromString('abcde', 13), $random->shuffleBytes('abcdef')]);
    attempt(fn() => [$random->getBytesFromString(str_repeat('xyz', 90), 5), $random->shuffleArray(['a' => 1, 2, 3, 4])]);
    attempt(fn() => array_map(fn($count) => $random->pickArrayKeys(range(1, 9), $count), [1, 3, 7, 9]));
    foreach (IntervalBoundary::cases() as $ends) {
        attempt(fn() => [$random->getFloat(0, 1, $ends), $random->getFloat(-1e300, 2.5, $ends), $random->getFloat(1, 1 + 4e-16, $ends)]);
    }
    echo md5(serialize($random)), ' ', unserialize(serialize($random))->nextInt() === $random->nextInt(), "\n";
}
$engines[2]->jump(1234567);
$engines[5]->jump();
$engines[5]->jumpLong();
var_dump($engines[2], clone $engines[5]);

attempt(fn() => (new Randomizer(new Constant('')))->nextInt());
attempt(fn() => (new Randomizer(new Constant("\xff")))->getInt(0, 2));
attempt(fn() => (new Randomizer)->getInt(3, 3));
attempt(fn() => (new Randomizer)->getFloat(1, 1));
attempt(fn() => (new Randomizer)->getFloat(1, 1, IntervalBoundary::ClosedClosed));
attempt(fn() => (new Randomizer)->getFloat(1, 1 + 2e-16, IntervalBoundary::OpenOpen));
attempt(fn() => (new Randomizer)->pickArrayKeys([1], 2));
attempt(fn() => (new Randomizer)->__construct());
attempt(fn() => clone new Randomizer);
attempt(fn() => serialize(new Randomizer));
attempt(fn() => new Engine\Mt19937(1, 2));
attempt(fn() => new Engine\PcgOneseq128XslRr64('short'));
attempt(fn() => new Engine\Xoshiro256StarStar(str_repeat("\0", 32)));
attempt(fn() => unserialize('O:21:"Random\Engine\Mt19937":0:{}'));
