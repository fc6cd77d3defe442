<?php
// Regular expressions: reading a server's log, checking fields, and turning wiki text into HTML.

function make_log_line(int $n): string
{
    $path = ['/', '/articles/' . $n % 300, '/img/Logo_' . $n % 7 . '.PNG', "/search?q=term$n&page=2"][$n % 4];
    $status = $n % 19 ? 200 : 404;
    $time = sprintf('%02d:%02d:%02d', intdiv($n, 3600) % 24, intdiv($n, 60) % 60, $n % 60);
    $agent = 'Browser/' . $n % 5 . '.' . $n % 12 . ($n % 9 ? '' : '-rc1');
    $address = '10.0.' . $n % 9 . '.' . $n % 250;
    return "$address user$n@example.org [$time] \"GET $path\" $status " . $n * 37 % 9000 . " $agent";
}

final class LogReader
{
    private const LINE = '~^(?<address>[\d.]+) (\S+) \[(?<time>[^\]]+)] "([A-Z]+) (?<path>[^"]*)" (\d{3}) (\d+) (.*)$~';
    private const ROUTES = [
        'home' => '#^/$#',
        'article' => '#^/articles/(\d+)$#D',
        'image' => '#\.(?:png|jpe?g|gif)$#i',
        'search' => '#^/search(?=\?)#',
    ];

    public array $totals = ['bytes' => 0, 'parameters' => 0, 'addresses' => 0, 'modern' => 0];

    public function read(string $line): void
    {
        if (!preg_match(self::LINE, $line, $fields)) {
            throw new UnexpectedValueException($line);
        }
        $this->totals['bytes'] += $fields[7];
        foreach (self::ROUTES as $route => $pattern) {
            if (preg_match($pattern, $fields['path']) === 1) {
                $this->totals[$route] = ($this->totals[$route] ?? 0) + 1;
                break;
            }
        }
        $this->totals['parameters'] += preg_match_all('/[?&](\w+)=([^&]*)/', $fields['path'], $pairs, PREG_SET_ORDER);
        $this->totals['addresses'] += preg_match('/^[\w.+-]+@[a-z\d-]+(\.[a-z]{2,})+$/i', $fields[2]);
        $number = '(\d++)';
        if (preg_match('{/' . $number . '\.' . $number . '(?:-(rc|beta)(\d*))?$}', $fields[8], $version)) {
            $release = "$version[1].$version[2]" . ($version[3] ?? '');
            $this->totals['modern'] += (int) version_compare($release, '3.4', '>');
        }
    }
}

final class Wiki
{
    protected $inline = [
        '/\*\*(.+?)\*\*/s' => '<b>$1</b>',
        '/(?<!\w)_([^_]+)_(?!\w)/u' => '<i>\1</i>',
        '/\s{2,}/' => ' ',
    ];

    public function render(string $source): string
    {
        $html = '';
        foreach (preg_split('/\R{2,}/', $source, -1, PREG_SPLIT_NO_EMPTY) as $block) {
            if (preg_match('/^(=+)\s*(.*?)\s*$/', $block, $heading)) {
                $anchor = trim(preg_replace('/[^a-z0-9]+/', '-', strtolower($heading[2])), '-');
                $html .= sprintf('<h%d id="%s">%s</h%1$d>', strlen($heading[1]), $anchor, $this->spans($heading[2]));
            } elseif ($items = preg_grep('/^- /', explode("\n", $block))) {
                $html .= '<ul>' . $this->spans(implode(preg_replace('/^- (.*)/', '<li>$1</li>', $items))) . '</ul>';
            } else {
                $html .= '<p>' . $this->spans($block) . '</p>';
            }
        }
        return $html;
    }

    private function spans(string $text): string
    {
        return preg_replace_callback(
            '/\[\[([^|\]]+)(?:\|([^\]]+))?]]/',
            fn (array $link) => '<a href="/' . rawurlencode($link[1]) . '">' . ($link[2] ?? $link[1]) . '</a>',
            preg_replace(array_keys($this->inline), $this->inline, $text),
        );
    }
}

function deepest_nesting(string $html): int
{
    $depth = $deepest = $offset = 0;
    while (preg_match('~<(/?)\w+[^>]*>~', $html, $tag, PREG_OFFSET_CAPTURE, $offset)) {
        $deepest = max($deepest, $depth += $tag[1][0] ? -1 : 1);
        $offset = $tag[0][1] + strlen($tag[0][0]);
    }
    return $deepest;
}

$reader = new LogReader();
$wiki = new Wiki();
$check = 0;
for ($n = 0; $n < 3000 * ($argv[1] ?? 1); $n++) {
    for ($line = 0; $line < 8; $line++) {
        $reader->read(make_log_line($n * 8 + $line));
    }
    $html = $wiki->render(<<<WIKI
        == Release $n: what's **new**

        This  release makes _naïve_ searches faster. See [[Change log|the changes]] and [[Page $n]].
        It is **not** a long-term release.

        - One **bold** step
        - A link to [[Help]]
        WIKI);
    preg_match_all('/href="([^"]*)"/', $html, $links);
    $pieces = preg_split('/(<[^>]+>)/', $html, flags: PREG_SPLIT_DELIM_CAPTURE);
    $check += strlen($html) + count($links[1]) + count($pieces) + deepest_nesting($html);
    $check += preg_match('/\b' . preg_quote('Page ' . $n % 40, '/') . '\b/', $html);
}
echo json_encode($reader->totals), "\n$check\n";
