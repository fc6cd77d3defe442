<?php
// Renders a template: {{name}} is a value, escaped for HTML, and {{#name}}...{{/name}} repeats for each item
// of a list. Give it a template and a JSON file of your own, or nothing for a sample:
//
//     calf examples/template.php [TEMPLATE DATA.json]

function render(string $template, array $data): string
{
    $tag = '~\{\{\#(?<list>\w+)}}\R?(?<body>.*?)\{\{/\k<list>}}\R?|\{\{(?<name>\w+)}}~s';
    return preg_replace_callback($tag, function (array $match) use ($data): string {
        $name = $match['name'] ?? $match['list'];
        $value = $data[$name] ?? throw new OutOfBoundsException("The data has no \"$name\"");
        if (isset($match['name'])) {
            return htmlspecialchars($value);
        }
        return implode(array_map(fn (array $item) => render($match['body'], $item + $data), $value));
    }, $template);
}

function read_text(string $path): string
{
    $text = file_get_contents($path);
    if ($text === false) {
        exit(1);
    }
    return preg_replace('/^\xEF\xBB\xBF/', '', $text); // Some editors start a file with a byte-order mark.
}

if ($argc === 3) {
    echo render(read_text($argv[1]), json_decode(read_text($argv[2]), true, flags: JSON_THROW_ON_ERROR));
} elseif ($argc === 1) {
    $template = <<<'HTML'
        <h1>{{title}}</h1>
        <ul>
        {{#items}}
          <li>{{name}}: {{price}} {{currency}}</li>
        {{/items}}
        </ul>

        HTML;
    echo render($template, [
        'title' => 'Feed & bedding',
        'currency' => 'EUR',
        'items' => [['name' => 'Hay', 'price' => 4.5], ['name' => 'Straw <10 kg', 'price' => 3]],
    ]);
} else {
    fwrite(STDERR, "Usage: calf $argv[0] [TEMPLATE DATA.json]\n");
    exit(2);
}
