<?php
#[Deprecated('use fresh()', since: '2.0')]
function stale(int $number = 1): int { return $number; }

#[NoDiscard('it is the copy')]
function sorted(array $list): array {
    sort($list);
    return $list;
}

class Box {
    #[NoDiscard]
    public function size(): int { return 1; }
    public int $old { #[Deprecated] get => 2; }
}

$box = new Box;
for ($round = 0; $round < 2; $round++) {
    echo stale(), "\n";
    sorted([2, 1]);
    (void) sorted([2, 1]);
    $unused = sorted([2, 1]);
    $box->size();
}
echo $box->old, "\n";
array_map(sorted(...), [[1]]);
call_user_func('sorted', []);

set_error_handler(fn(int $level, string $message) => throw new ErrorException($message));
try {
    stale('not checked');
} catch (ErrorException $error) {
    echo $error->getMessage(), ' on line ', $error->getLine(), ', ', count($error->getTrace()), " deep\n";
}
