<?php
// A data layer: documents with magic members, fluent queries, lazy pipelines, and the SPL's containers as indexes.

namespace Data;

class Document implements \ArrayAccess, \Countable, \IteratorAggregate
{
    protected static array $defaults = [];
    private static array $made = [];
    private array $changed = [];

    final public function __construct(private array $fields = [])
    {
        $this->fields += static::$defaults;
        self::$made[static::class] ??= 0;
        self::$made[static::class]++;
    }

    public static function from(object|array $row): static
    {
        return new static(\is_object($row) ? get_object_vars($row) : $row);
    }

    public static function made(): int
    {
        return array_sum(self::$made);
    }

    public function __get(string $name): mixed
    {
        return method_exists($this, $getter = 'get' . $name) ? $this->$getter() : $this->fields[$name];
    }

    public function __set(string $name, mixed $value): void
    {
        $this->fields[$name] = $value;
        $this->changed[$name] = true;
    }

    public function __isset(string $name): bool
    {
        return isset($this->fields[$name]);
    }

    public function __unset(string $name): void
    {
        unset($this->fields[$name], $this->changed[$name]);
    }

    public function __call(string $method, array $arguments): static
    {
        $this->{lcfirst(substr($method, 3))} = $arguments[0];
        return $this;
    }

    public function &field(string $name): mixed
    {
        return $this->fields[$name];
    }

    public function offsetExists(mixed $offset): bool
    {
        return \array_key_exists($offset, $this->fields);
    }

    public function offsetGet(mixed $offset): mixed
    {
        return $this->fields[$offset] ?? throw new \OutOfBoundsException("No field $offset");
    }

    public function offsetSet(mixed $offset, mixed $value): void
    {
        $this->fields[$offset] = $value;
    }

    public function offsetUnset(mixed $offset): void
    {
        unset($this->fields[$offset]);
    }

    public function count(): int
    {
        return \count($this->changed);
    }

    public function getIterator(): \Iterator
    {
        return new \ArrayIterator($this->fields);
    }
}

final class Book extends Document
{
    protected static array $defaults = ['tags' => [], 'stock' => 0];

    public function getWorth(): float
    {
        return $this->price * $this->stock;
    }
}

final class Pages implements \Iterator
{
    private int $page = 0;

    public function __construct(private readonly array $rows, private readonly int $size) {}

    public function current(): array
    {
        return \array_slice($this->rows, $this->page * $this->size, $this->size);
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
        return $this->page * $this->size < \count($this->rows);
    }
}

final class Query implements \IteratorAggregate
{
    private array $stages = [];

    public function __construct(private iterable $pages) {}

    public function where(string $field, mixed ...$allowed): self
    {
        return $this->then(static function (iterable $rows) use ($field, $allowed): \Generator {
            foreach ($rows as $key => $row) {
                if (\in_array($row->$field, $allowed, true)) {
                    yield $key => $row;
                }
            }
        });
    }

    public function as(string $class): self
    {
        return $this->then(static function (iterable $rows) use ($class): \Generator {
            foreach ($rows as $row) {
                yield $class::from($row);
            }
        });
    }

    public function then(callable ...$stages): self
    {
        array_push($this->stages, ...$stages);
        return $this;
    }

    public function getIterator(): \Generator
    {
        $rows = $this->rows();
        foreach ($this->stages as $stage) {
            $rows = \call_user_func($stage, $rows);
        }
        yield from $rows;
    }

    private function rows(): \Generator
    {
        foreach ($this->pages as $page) {
            yield from $page;
        }
    }
}

final class Tally
{
    public int $books = 0;
    public float $worth = 0;
    public array $byShelf = [];
}

function add(int|float &$total, int|float $amount): void
{
    $total += $amount;
}

$rows = [];
for ($id = 0; $id < 120; $id++) {
    $rows[] = (object) ['id' => $id, 'shelf' => chr(97 + $id % 5), 'price' => 3 + $id % 17 / 4];
}
$check = 0;
for ($round = 0; $round < 400 * ($argv[1] ?? 1); $round++) {
    $tally = new Tally();
    $byId = new \ArrayObject();
    $notes = new \SplObjectStorage();
    $ranks = new \WeakMap();
    $recent = new \SplQueue();
    $stocks = new \SplFixedArray(120);
    $summary = new \stdClass();
    $query = (new Query(new Pages($rows, 8)))->where('shelf', 'a', 'c', chr(97 + $round % 5))->as(Book::class);
    foreach ($query as $book) {
        $book->setStock($book->id % 4)->setSeen($round);
        $book['title'] = "Volume {$book['id']}";
        $tags = &$book->field('tags');
        $tags[] = $book->shelf;
        unset($tags, $book->seen);
        try {
            $check += empty($book->note) && isset($book['title']) ? $book[$book->id % 16 ? 'stock' : 'lost'] : 0;
        } catch (\OutOfBoundsException) {
            $check++;
        }
        add($tally->books, \count($book));
        add($tally->worth, $book->worth);
        $tally->byShelf[$book->shelf][] = $book->id;
        $summary->{$book->shelf} = ($summary->{$book->shelf} ?? 0) + 1;
        $byId[$book->id] = $book;
        $notes[$book] = $ranks[$book] = \count($byId);
        $stocks[$book->id] = $book->stock;
        $recent[] = $book;
        if (\count($recent) > 4) {
            $check += $notes[$recent->dequeue()];
        }
    }
    foreach ($byId as $id => $book) {
        foreach ($book as $value) {
            $check += \is_int($value) ? $value : 0;
        }
        $check += $ranks[$book] + $stocks[$id] + (isset($byId[$id + 1]) ? 1 : 0);
    }
    foreach ($tally->byShelf as &$ids) {
        $ids = \count($ids);
    }
    unset($ids);
    foreach ($summary as $shelf => $count) {
        $check += $count === $tally->byShelf[$shelf] ? (int) $tally->worth : -1;
    }
    $check += \count([...$query]) + \count(iterator_to_array($query, false));
}
echo $check, ' ', Document::made(), "\n";
