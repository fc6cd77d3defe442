<?php
class Noisy
{
    public function __construct(private string $name) {}
    public function __destruct() { echo "$this->name is freed\n"; }
}

function chained(): void
{
    try {
        throw new Exception('first');
    } finally {
        try {
            throw new Exception('second');
        } finally {
            throw new Exception('third');
        }
    }
}

function abandoned(): Noisy
{
    try {
        return new Noisy('outer result');
    } finally {
        foreach ([new Noisy('loop subject')] as $key => $_) {
            unset($_);
            try {
                return new Noisy('inner result');
            } finally {
                foreach ([new Noisy('inner subject'), 1] as $item) if ($item === 1) throw new Exception('gives up');
            }
        }
    }
}

// A failed compound assignment leaves null in the element that it added.
function left_behind(): string
{
    try {
        @$list[1] += [1];
    } catch (TypeError) {
    }
    foreach ($list as $item) return is_null($item) ? 'null' : 'not null';
}

foreach (['chained', 'abandoned'] as $function) {
    try {
        $function();
    } catch (Exception $exception) {
        for (; $exception; $exception = $exception->getPrevious()) echo $exception->getMessage(), "\n";
    }
}
echo left_behind(), "\n";
