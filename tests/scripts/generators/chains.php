<?php
// A chain of `yield from` goes on at its innermost generator, whichever link is asked.
function link_of(int $depth): Generator
{
    try {
        $inner = $depth === 0 ? yield 'leaf' : yield from link_of($depth - 1);
        return $inner . (yield "after $depth");
    } catch (RangeException $error) {
        yield 'caught in ' . count($error->getTrace()) . " at $depth";
        throw new DomainException("from $depth");
    } finally {
        echo "[$depth] ";
    }
}

$chain = link_of(3);
while ($chain->valid()) {
    echo $chain->current(), ', ';
    $chain->send(strlen($chain->current()));
}
echo $chain->getReturn(), "\n";

$chain = link_of(2);
echo $chain->throw(new RangeException()), ', ';
try {
    $chain->next();
} catch (DomainException $error) {
    echo implode(' < ', array_column($error->getTrace(), 'function')), "\n";
}

foreach (link_of(2) as $value) {
    if ($value === 'leaf') {
        break;
    }
}
echo "\n";

function over(iterable $inner): Generator
{
    yield from $inner;
    yield 'end';
}
$middle = over(over(['a', 'b', 'c', 'd']));
foreach (over($middle) as $key => $value) {
    echo "$key=$value ";
    $middle->next();
}
echo "\n";

$shared = 'shared';
$outer = over(['x' => 1, 'y' => &$shared, 'z' => [3], 4]);
foreach ($outer as $key => $value) {
    echo json_encode([$key, $value, $outer->current()]);
    $value = 'changed';
}
echo " $shared\n";
