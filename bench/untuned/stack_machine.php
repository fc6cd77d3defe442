<?php
// A bytecode machine: enums, match, a variadic method and a stack in a property.

enum Op { case Push; case Add; case Multiply; case Modulo; case Duplicate; case Swap; case Drop; case Load; case Store; case JumpIfLess; }

final class Machine
{
    private static int $steps = 0;
    private array $stack = [];
    private array $registers = ['count' => 0, 'total' => 1];

    private function push(int ...$values): void
    {
        foreach ($values as $value) $this->stack[] = $value;
    }

    private function pop(): int
    {
        return array_pop($this->stack) ?? throw new UnderflowException;
    }

    public function run(array $code): string
    {
        for ($at = 0; $at < count($code); self::$steps++) {
            [$op, $operand] = $code[$at++] + [1 => null];
            match ($op) {
                Op::Push => $this->push($operand),
                Op::Add => $this->push($this->pop() + $this->pop()),
                Op::Multiply => $this->push($this->pop() * $this->pop()),
                Op::Modulo => $this->push($this->pop() % $operand),
                Op::Duplicate => $this->push($top = $this->pop(), $top),
                Op::Swap => $this->push($this->pop(), $this->pop()),
                Op::Drop => $this->pop(),
                Op::Load => $this->push($this->registers[$operand]),
                Op::Store => $this->registers[$operand] = $this->pop(),
                Op::JumpIfLess => $at = $this->pop() > $this->pop() ? $operand : $at,
            };
        }
        return $this->registers['total'] . ' in ' . self::$steps;
    }
}

echo (new Machine)->run([
    [Op::Load, 'total'], [Op::Push, 31], [Op::Multiply], [Op::Load, 'count'], [Op::Swap], [Op::Add], [Op::Modulo, 1000003],
    [Op::Store, 'total'], [Op::Load, 'count'], [Op::Push, 1], [Op::Add], [Op::Duplicate], [Op::Store, 'count'],
    [Op::Push, (int) (120000 * ($argv[1] ?? 1))], [Op::JumpIfLess, 0],
]), "\n";
