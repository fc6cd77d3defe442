<?php
function attempt(Closure $code) {
    try {
        $code();
    } catch (Throwable $e) {
        for (; $e; $e = $e->getPrevious()) echo $e::class, ': ', $e->getMessage(), "\n";
    }
}
function noisy() { echo "computed\n"; return 1; }
class Counter { public static $count = 0; }

// A bad class is reported before the value is computed.
foreach ([null, 'Missing', 'Counter', new Counter] as $class) {
    attempt(fn () => $class::$count = noisy());
    attempt(fn () => [$class][0]::$count += noisy());
}
echo Counter::$count, "\n";

// A failed read for `op=` gets a second error.
foreach ([new Counter, new SplFixedArray(0), new WeakMap] as $object) {
    attempt(fn () => $object[0] += 1);
}

// The key is the array that the write has just made.
attempt(function () { $new[$new] = 1; });
attempt(function () { $new[$new] = &$other; });

// The value of a reference is not shown.
$subject = 5;
attempt(fn () => match ($subject) { 0 => 'zero' });
attempt(function () use (&$subject) { match ($subject) { 0 => 'zero' }; });
