<?php
// Jumps and throws out of a match block free what the expression around it was holding.
final class Token
{
    public function __construct(public string $name) {}
    public function __destruct() { echo "free $this->name\n"; }
}
function take($first, $second) { return $second; }

function leave(string $how) {
    foreach ([1, 2] as $round) {
        try {
            echo @take(new Token("$how $round"), match ($how) {
                'break' => { break; }
                'continue' => { continue; }
                'return' => { return str_repeat('r', 2); }
                'goto' => { goto done; }
                'throw' => { throw new Exception(); }
                'catch' => { try { throw new Exception(); } catch (Exception) {} "value\n" }
            });
        } catch (Exception) {
            echo "caught\n";
        } finally {
            echo "finally\n";
        }
        break;
    }
    done:
}
foreach (['break', 'continue', 'return', 'goto', 'throw', 'catch'] as $how) leave($how);
