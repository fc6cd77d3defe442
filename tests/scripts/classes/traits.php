<?php
trait Counts {
    public static $total = 0;
    private array $seen = [];
    const STEP = 2;

    abstract protected function label(): string;

    function count() {
        static $calls = 0;
        self::$total += self::STEP;
        return $this->label() . ++$calls;
    }
    function greet() { return 'counts in ' . __TRAIT__ . ' for ' . __CLASS__; }
}

trait Greets {
    function greet() { return 'hello'; }
    function __toString() { return 'greeter'; }
}

class Left {
    use Counts, Greets {
        Greets::greet insteadof Counts;
        Counts::greet as protected hidden;
        count as tally;
    }
    protected function label(): string { return 'left'; }
    function reveal() { return $this->hidden(); }
}

class Right {
    use Counts;
    private function label(): string { return 'right'; }
}

$left = new Left;
echo $left->count(), $left->count(), $left->tally(), (new Right)->count(), "\n";
var_dump(Left::$total, Right::$total, $left->greet(), $left->reveal(), $left instanceof Stringable);
echo implode(' ', get_class_methods($left)), "\n", implode(' ', class_uses($left)), "\n";
var_dump(Counts::$total);
try {
    echo Counts::STEP;
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
