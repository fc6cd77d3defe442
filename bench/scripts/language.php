<?php
// A little language: a scanner, a parser, a pass that rewrites the tree, a tree walker and a stack machine.

namespace Language;

final class Token
{
    public const END = 0;
    public const NUMBER = 1;
    public const NAME = 2;
    public const SYMBOL = 3;

    public function __construct(public int $kind, public string $text, public int $line) {}
}

class Scanner
{
    protected $position = 0;
    protected $line = 1;

    public function __construct(protected string $source) {}

    public function next(): Token
    {
        while ($this->position < \strlen($this->source)) {
            $character = $this->source[$this->position];
            switch ($character) {
                case "\n":
                    $this->line++;
                    // Falls through.
                case ' ':
                    $this->position++;
                    continue 2;
                case '#':
                    $this->position = strpos($this->source, "\n", $this->position);
                    continue 2;
            }
            if (ctype_digit($character)) {
                return $this->take(Token::NUMBER, strspn($this->source, '0123456789', $this->position));
            }
            $length = 0;
            while (ctype_alpha($this->source[$this->position + $length] ?? '')) {
                ++$length;
            }
            return $length ? $this->take(Token::NAME, $length) : $this->take(Token::SYMBOL, 1);
        }
        return new Token(Token::END, '', $this->line);
    }

    private function take(int $kind, int $length): Token
    {
        $token = new Token($kind, substr($this->source, $this->position, $length), $this->line);
        $this->position += $length;
        return $token;
    }
}

abstract class Node
{
    public $attributes = [];

    abstract public function evaluate(array &$variables);

    public function childNames(): array
    {
        return [];
    }
}

final class Number extends Node
{
    public function __construct(public int $value) {}

    public function evaluate(array &$variables)
    {
        return $this->value;
    }
}

final class Variable extends Node
{
    public function __construct(public string $name) {}

    public function evaluate(array &$variables)
    {
        return $variables[$this->name] ?? 0;
    }
}

final class Operation extends Node
{
    public function __construct(public string $operator, public Node $left, public Node $right) {}

    public function childNames(): array
    {
        return ['left', 'right'];
    }

    public function evaluate(array &$variables)
    {
        if ($this->operator === '=') {
            return $variables[$this->left->name] = $this->right->evaluate($variables);
        }
        $left = $this->left->evaluate($variables);
        $right = $this->right->evaluate($variables);
        return match ($this->operator) {
            '+' => $left + $right,
            '-' => $left - $right,
            '*' => $left * $right,
            '%' => $left % $right,
            '<' => (int) ($left < $right),
        };
    }
}

final class Loop extends Node
{
    public function __construct(public Node $condition, public array $body) {}

    public function childNames(): array
    {
        return ['condition', 'body'];
    }

    public function evaluate(array &$variables)
    {
        while ($this->condition->evaluate($variables)) {
            foreach ($this->body as $statement) {
                $statement->evaluate($variables);
            }
        }
    }
}

class Parser
{
    private static $strengths = ['=' => 1, '<' => 2, '+' => 3, '-' => 3, '*' => 4, '%' => 4];
    private Token $token;

    public function __construct(private Scanner $scanner)
    {
        $this->token = $scanner->next();
    }

    public function statements(): array
    {
        $statements = [];
        while ($this->token->kind !== Token::END && !$this->accept('}')) {
            $statements[] = $this->accept('while') ? $this->loop() : $this->expression();
            $this->accept(';');
        }
        return $statements;
    }

    private function loop(): Loop
    {
        $condition = $this->expression();
        $this->accept('{') or throw new \ParseError("Expected { on line {$this->token->line}");
        return new Loop($condition, $this->statements());
    }

    private function expression(int $weakest = 1): Node
    {
        $left = $this->operand();
        while (($strength = self::$strengths[$this->token->text] ?? 0) >= $weakest) {
            $operator = $this->advance();
            $left = new Operation($operator->text, $left, $this->expression($strength + 1));
            $left->attributes = ['line' => $operator->line];
        }
        return $left;
    }

    private function operand(): Node
    {
        $token = $this->advance();
        switch ($token->kind) {
            case Token::NUMBER:
                return new Number((int) $token->text);
            case Token::NAME:
                return new Variable($token->text);
            default:
                $inner = $this->expression();
                $this->accept(')');
                return $inner;
        }
    }

    private function accept(string $text): bool
    {
        return $text === $this->token->text && $this->advance();
    }

    private function advance(): Token
    {
        [$token, $this->token] = [$this->token, $this->scanner->next()];
        return $token;
    }
}

function fold_constants(Node|array $node): Node|array
{
    if (\is_array($node)) {
        return array_map(__FUNCTION__, $node);
    }
    foreach ($node->childNames() as $name) {
        $node->$name = fold_constants($node->$name);
    }
    $none = [];
    $constant = $node instanceof Operation && $node->left instanceof Number && $node->right instanceof Number;
    return $constant ? new Number($node->evaluate($none)) : $node;
}

class Machine
{
    const PUSH = 0, LOAD = 1, STORE = 2, JUMP = 3, UNLESS = 4;
    const ADD = 5, SUBTRACT = 6, MULTIPLY = 7, MODULO = 8, LESS = 9;
    const OPERATORS = [
        '+' => self::ADD,
        '-' => self::SUBTRACT,
        '*' => self::MULTIPLY,
        '%' => self::MODULO,
        '<' => self::LESS,
    ];

    private $code = [];

    public function compile(Node $node): void
    {
        $this->{'compile' . substr(strrchr(get_class($node), '\\'), 1)}($node);
    }

    public function run(): array
    {
        $variables = $stack = [];
        $top = -1;
        for ($next = 0, $end = count($this->code); $next < $end;) {
            [$opcode, $operand] = $this->code[$next++];
            switch ($opcode) {
                case self::PUSH:
                    $stack[++$top] = $operand;
                    break;
                case self::LOAD:
                    $stack[++$top] = $variables[$operand] ?? 0;
                    break;
                case self::STORE:
                    $variables[$operand] = $stack[$top--];
                    break;
                case self::JUMP:
                    $next = $operand;
                    break;
                case self::UNLESS:
                    $next = $stack[$top--] ? $next : $operand;
                    break;
                default:
                    $right = $stack[$top--];
                    $stack[$top] = match ($opcode) {
                        self::ADD => $stack[$top] + $right,
                        self::SUBTRACT => $stack[$top] - $right,
                        self::MULTIPLY => $stack[$top] * $right,
                        self::MODULO => $stack[$top] % $right,
                        self::LESS => $stack[$top] < $right,
                    };
            }
        }
        return $variables;
    }

    private function compileNumber(Number $node): void
    {
        $this->code[] = [self::PUSH, $node->value];
    }

    private function compileVariable(Variable $node): void
    {
        $this->code[] = [self::LOAD, $node->name];
    }

    private function compileOperation(Operation $node): void
    {
        $assigns = $node->operator === '=';
        if (!$assigns) {
            $this->compile($node->left);
        }
        $this->compile($node->right);
        $this->code[] = $assigns ? [self::STORE, $node->left->name] : [self::OPERATORS[$node->operator], null];
    }

    private function compileLoop(Loop $node): void
    {
        $start = count($this->code);
        $this->compile($node->condition);
        $exit = array_push($this->code, [self::UNLESS, null]) - 1;
        array_map($this->compile(...), $node->body);
        $this->code[] = [self::JUMP, $start];
        $this->code[$exit][1] = count($this->code);
    }
}

$check = 0;
for ($round = 0; $round < 180 * ($argv[1] ?? 1); $round++) {
    $source = str_repeat("# Stir the total.\ntotal = (total * (3 + 4) + $round - 2 * 5) % 9973;\n", 20)
        . 'while step < 100 { total = (total + step * step) % (100 * 100 + 7); step = step + 1 }';
    $variables = [];
    $machine = new Machine();
    foreach (fold_constants((new Parser(new Scanner($source)))->statements()) as $statement) {
        $statement->evaluate($variables);
        $machine->compile($statement);
    }
    $check += $variables['total'] + ($machine->run() == $variables ? 1 : 0);
}
echo $check, "\n";
