<?php
// Code that handles code: a template engine that compiles to classes and evals them, and a pass over PHP's own tokens
// that loads other scripts of this folder many times, each in a new namespace.

namespace Templates;

abstract class Template
{
    protected array $filters = ['upper' => 'strtoupper', 'length' => 'count', 'title' => 'ucfirst', 'trim' => 'trim'];

    abstract protected function display(array $context): void;

    public function render(array $context): string
    {
        ob_start();
        try {
            $this->display($context + ['site' => 'Example & Sons']);
            return ob_get_contents();
        } finally {
            ob_end_clean();
        }
    }

    protected function attribute($holder, string $name)
    {
        if (\is_array($holder) || $holder instanceof \ArrayAccess) {
            return $holder[$name] ?? null;
        }
        if (\is_object($holder) && (isset($holder->$name) || property_exists($holder, $name))) {
            return $holder->$name;
        }
        return $holder->{'get' . $name}();
    }

    protected function escape($value): string
    {
        return \is_string($value) ? htmlspecialchars($value, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8') : (string) $value;
    }
}

final class Compiler
{
    private string $code = '';
    private int $depth = 0;

    public static function load(string $source): Template
    {
        $class = 'Template_' . hash('xxh128', $source);
        if (!class_exists($class, false)) {
            eval((new self())->compile($source, $class));
        }
        return new $class();
    }

    private function compile(string $source, string $class): string
    {
        $this->open("final class $class extends \\" . Template::class);
        $this->open('protected function display(array $context): void');
        foreach (preg_split('/({{.*?}}|{%.*?%})/s', $source, -1, PREG_SPLIT_DELIM_CAPTURE) as $piece) {
            $inside = trim(substr($piece, 2, -2));
            match (substr($piece, 0, 2)) {
                '{{' => $this->write('echo $this->escape(', $this->expression($inside), ');'),
                '{%' => $this->tag(...explode(' ', $inside)),
                default => $this->write('echo "', addcslashes($piece, "\0\t\n\"\$\\"), '";'),
            };
        }
        return $this->close()->close()->code;
    }

    private function tag(string $name, string ...$words): void
    {
        switch ($name) {
            case 'for':
                $list = $this->expression($words[2]);
                $item = var_export($words[0], true);
                $this->open(sprintf('foreach (%s as $context["index"] => $context[%s])', $list, $item));
                break;
            case 'if':
                $this->open('if (' . $this->expression(array_shift($words)) . implode(' ', $words) . ')');
                break;
            case 'else':
                $this->close()->open('else');
                break;
            default:
                $this->close();
        }
    }

    private function expression(string $text): string
    {
        $filters = explode('|', $text);
        $code = '($context[\'' . strtok(array_shift($filters), '.') . '\'] ?? null)';
        while (false !== $name = strtok('.')) {
            $code = "\$this->attribute($code, '$name')";
        }
        return array_reduce($filters, fn ($inner, $filter) => "\$this->filters['$filter']($inner)", $code);
    }

    private function write(string ...$parts): self
    {
        $this->code .= str_repeat('    ', $this->depth) . implode('', $parts) . "\n";
        return $this;
    }

    private function open(string $head): void
    {
        $this->write($head, ' {')->depth++;
    }

    private function close(): self
    {
        --$this->depth;
        return $this->write('}');
    }
}

class Author
{
    public function __construct(public string $name, private int $born) {}

    public function getAge(): int
    {
        return 2020 - $this->born;
    }
}

/** The code of a script, without its comments, in a namespace of its own and with its main program never run. */
function as_library(string $source, string $namespace): string
{
    $code = '';
    foreach (token_get_all($source) as $token) {
        if (\is_string($token)) {
            $code .= $token;
        } elseif (!\in_array($token[0], [\T_OPEN_TAG, \T_COMMENT, \T_DOC_COMMENT], true)) {
            $code .= $token[1];
        }
    }
    return "namespace $namespace; return; $code";
}

/** What a script prints at a tiny scale, when it runs with another name for its namespace. */
function run_renamed(string $script, string $namespace, string $suffix, float $scale): string
{
    $argv = [$script, $scale];
    $source = file_get_contents(__DIR__ . "/$script");
    ob_start();
    eval(preg_replace("/\\b(?:namespace|use) $namespace\\b/", '$0' . $suffix, substr($source, strlen('<?php'))));
    return ob_get_clean();
}

const PAGE = <<<'HTML'
    <h1>{{ site|upper }}: {{ books|length }} books</h1>
    {% for book in books %}
      <h2 id="book-{{ index }}">{{ book.title|trim|title }}</h2>
      {% if book.price > LIMIT %}<b>{{ book.price }}</b>{% else %}{{ book.price }}{% end %}
      <p>By {{ book.author.name }}, aged {{ book.author.age }}.</p>
      {% if book.tags %}<ul>{% for tag in book.tags %}<li>{{ tag }}</li>{% end %}</ul>{% end %}
    {% end %}
    HTML;

$books = [];
for ($i = 0; $i < 12; $i++) {
    $author = new Author("O'Writer $i", 1950 + $i);
    $tags = array_slice(['new', 'signed', '<rare>'], $i % 4);
    $books[] = ['title' => " the tale of \"$i\" ", 'price' => 5 + $i * 1.25, 'author' => $author, 'tags' => $tags];
}

$check = 0;
for ($round = 0; $round < 10 * ($argv[1] ?? 1); $round++) {
    for ($page = 0; $page < 150; $page++) {
        $template = Compiler::load(str_replace('LIMIT', $round . '.' . $page % 25, PAGE));
        $check = crc32($check . $template->render(['books' => $books]));
    }
    foreach (['graphs', 'integers', 'patterns', 'puzzles', 'sorting', 'tables'] as $name) {
        eval(as_library(file_get_contents(__DIR__ . "/$name.php"), "Copy$round\\$name"));
    }
    $check += crc32(run_renamed('shop.php', 'Shop', "Copy$round", 0.001));
    $check += crc32(run_renamed('services.php', 'App', "Copy$round", 0.001));
    $check += crc32(run_renamed('language.php', 'Language', "Copy$round", 0.001));
    $check += crc32(run_renamed('streams.php', 'Streams', "Copy$round", 0));
    $check += ("Copy$round\\integers\\Decimal")::add('999', '1');
    $check += ("Copy$round\\tables\\edit_distance")('calf', 'half');
}
echo $check, "\n";
