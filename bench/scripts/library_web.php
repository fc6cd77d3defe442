<?php
// What a site does with each request: reading its URL, cleaning a comment, naming an upload and dating the reply.

const COMMENTS = [
    'Tom &amp; Zoë <em class="x">both</em> said &quot;yes&quot; &mdash; twice',
    "It's <b>2 &lt; 3</b>, isn&#039;t it? <!-- hidden --> Café at 9",
    'Plain words with no markup at all, only a rather long sentence',
    '<p>Größe: 12&nbsp;cm</p> <a href="/more?a=1&amp;b=2">Read More</a>',
];
const UPLOADS = ['/var/up/2024/Holiday Photo.JPG', 'notes.final.txt', '/tmp/archive.tar.gz', 'docs/README'];

function read_request(int $round): int
{
    $query = http_build_query(['page' => $round % 50, 'q' => 'red shoes', 'debug' => $round % 2 ? 'yes' : 'off']);
    $url = parse_url("https://shop.example.org/items/a%20b/$round?$query");
    parse_str($url['query'], $fields);
    $page = filter_var($fields['page'], FILTER_VALIDATE_INT) + (int) filter_var($fields['debug'], FILTER_VALIDATE_BOOL);
    preg_match('~^/(?<kind>\w+)/(?<slug>[^/]+)/(?<id>\d+)$~', $url['path'], $route);
    return $page + strlen(rawurldecode($route['slug'])) + intval($route['id']) % 7 + strripos($url['host'], '.ORG');
}

function clean_comment(string $comment): int
{
    $text = trim(html_entity_decode(strip_tags($comment)));
    $shown = htmlspecialchars_decode(htmlspecialchars(str_ireplace('TWICE', 'again', $text)));
    $size = strlen(htmlentities(mb_substr($shown, 0, 16))) + mb_strlen($text) + mb_strwidth($text);
    $size += (int) stripos($text, 'read more') + (int) mb_strpos($text, ' ') + (int) strrpos($text, 'at');
    $words = preg_split('/[\s,]+/', mb_strtolower($text), 5);
    $size += count(preg_grep('/^[a-m]/', $words)) + preg_match_all('/&(\w+);/', $comment, $entities);
    return $size + substr_count($comment, 'a ') + (int) mb_check_encoding($text, 'UTF-8') + count($entities[1]);
}

function name_upload(string $path, int $round): int
{
    $parts = pathinfo($path);
    $stem = strtr(strtolower(trim($parts['filename'], '. ')), ' .', '--');
    $extension = strtoupper(pathinfo($path, PATHINFO_EXTENSION));
    $name = sprintf('%s/%s-%d.%s', rtrim(dirname($path), '/'), $stem, $round, $extension);
    $title = ucfirst(str_replace(['-', '_'], ' ', basename($name)));
    return strlen(implode('/', [$round, $title, -$round])) + strspn($stem, 'abcdefghijklmno') + strcspn($name, '.-')
        + (int) str_ends_with($name, 'JPG') + strlen(substr_replace($title, '', 3, 2) . ltrim($name, '/'));
}

function date_reply(DateTimeImmutable $opened, DateInterval $grace, int $round): int
{
    $sent = new DateTimeImmutable(date('Y-m-d H:i:s', 1700000000 + $round * 4000));
    $due = $sent->add($grace)->modify('+2 hours');
    return strlen($due->format('D, d M Y H:i:s O')) + $opened->diff($due)->days % 30 + (int) ($due > $opened)
        + ($due->getTimestamp() - strtotime('2023-01-01') + mktime(0, 0, 0, 1, 1, 2020)) % 11 + (int) (time() > 0);
}

function convert_for_mail(string $comment): int
{
    $latin = mb_convert_encoding($comment, 'ISO-8859-1', 'UTF-8');
    $subject = mb_strtoupper(iconv('ISO-8859-1', 'UTF-8', $latin));
    return strlen($subject) + (int) mb_stripos($comment, 'CAFÉ');
}

$opened = new DateTimeImmutable('2023-06-01 08:00:00');
$grace = new DateInterval('P14D');
$check = 0;
for ($round = 0; $round < 20000 * ($argv[1] ?? 1); $round++) {
    $check += read_request($round) + clean_comment(COMMENTS[$round % 4]) + name_upload(UPLOADS[$round % 4], $round);
    $check += $round % 2 ? date_reply($opened, $grace, $round) : convert_for_mail(COMMENTS[$round / 2 % 4]);
}
echo "$round requests\n$check\n";
