<?php
// Cases that are constants of another class get a table only in the optimizer.
final class Op
{
    const PUSH = 0, POP = 1, SAME = 1, ADD = -2, JUMP = 700, HALT = 5;
    const A = 'a', B = 'b', EMPTY = '', TEN = '10', LONG = 'long';
}

function loose($code): string
{
    $path = '';
    switch ($code) {
        case Op::PUSH: return 'push';
        case Op::POP: $path .= 'pop,';
        case Op::SAME: return $path . 'same';
        case 9:
        case Op::ADD: return 'add';
        default: return 'other';
        case Op::JUMP: return 'jump';
        case Op::A:
        case Op::B:
        case Op::EMPTY:
        case Op::LONG: return 'text';
        case Op::TEN: return 'ten';
    }
}

function strict(array $box): string
{
    return match ($box[0]) {
        Op::A, Op::B => 'letter',
        Op::TEN => 'ten',
        Op::EMPTY => 'empty',
        Op::PUSH, Op::POP, Op::ADD, Op::HALT => 'code',
        default => 'other',
    };
}

foreach ([0, 1, -2, 9, 700, 5, 10, 'a', 'long', '', '10', '1e1', '1', 'z', 1.0, null, true, []] as $code) {
    echo json_encode($code, JSON_PRESERVE_ZERO_FRACTION), ' ', loose($code), ' ', strict([$code]), "\n";
}
