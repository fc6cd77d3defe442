<?php
// Times a by-value loop on PHP and calf, and its by-reference twin on calf, and prints the plot as SVG.
//
//     php bench/plot.php build/calf > docs/in-place.svg

const SIZES = [1000, 3000, 10000, 30000, 100000, 300000, 1000000];
const SLOWEST_RUN = 0.25; // Seconds. A series ends after a run that takes longer.
const FASTEST_SHOWN = -3; // Powers of ten, in seconds.
const SLOWEST_SHOWN = 1;
const WIDTH = 640;
const HEIGHT = 360;
const MARGIN = 60;

function best_time(string $command): float
{
    $best = INF;
    for ($run = 0; $run < 5 && ($run === 0 || $best < SLOWEST_RUN); $run++) {
        $start = hrtime(true);
        exec($command, $output, $status);
        if ($status !== 0) {
            fwrite(STDERR, "failed: $command\n");
            exit(1);
        }
        $best = min($best, (hrtime(true) - $start) / 1e9);
    }
    return $best;
}

function measure(string $program, string $pattern): array
{
    $times = [];
    foreach (SIZES as $size) {
        $script = escapeshellarg(__DIR__ . "/patterns/$pattern.php");
        $times[$size] = best_time(escapeshellarg($program) . " -n $script $size");
        fprintf(STDERR, "%s %s %d: %.4f s\n", basename($program), $pattern, $size, $times[$size]);
        if ($times[$size] > SLOWEST_RUN) break;
    }
    return $times;
}

function x_of(int $size): int
{
    return (int) (MARGIN + (WIDTH - 2 * MARGIN) * log10($size / min(SIZES)) / log10(max(SIZES) / min(SIZES)));
}

function y_of(float $seconds): int
{
    $share = (log10($seconds) - FASTEST_SHOWN) / (SLOWEST_SHOWN - FASTEST_SHOWN);
    return (int) (HEIGHT - MARGIN - (HEIGHT - 1.5 * MARGIN) * $share);
}

function label(int $x, int $y, string $text, string $anchor, string $color = '#333'): void
{
    echo "<text x='$x' y='$y' text-anchor='$anchor' fill='$color'>$text</text>\n";
}

function draw_axes(): void
{
    foreach (['1 ms', '10 ms', '100 ms', '1 s', '10 s'] as $index => $text) {
        $y = y_of(10 ** (FASTEST_SHOWN + $index));
        printf("<path d='M%d %d H%d' stroke='#ddd'/>\n", MARGIN, $y, WIDTH - MARGIN);
        label(MARGIN - 8, $y + 4, $text, 'end');
    }
    foreach (SIZES as $size) {
        label(x_of($size), HEIGHT - MARGIN + 20, number_format($size), 'middle');
    }
    label(WIDTH / 2, HEIGHT - 15, 'elements appended (time of the whole process; both scales logarithmic)', 'middle');
}

function draw_series(int $row, string $name, string $color, array $times): void
{
    $points = array_map(fn ($size) => x_of($size) . ',' . y_of($times[$size]), array_keys($times));
    printf("<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>\n", implode(' ', $points), $color);
    label(MARGIN + 10, 48 + 16 * $row, $name, 'start', $color);
}

$calf = $argv[1] ?? 'build/calf';
printf("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' font-family='sans-serif' font-size='12'>\n", WIDTH, HEIGHT);
echo "<rect width='100%' height='100%' fill='white'/>\n";
draw_axes();
draw_series(0, 'PHP: $a = push($a, $i)', '#c0392b', measure(PHP_BINARY, 'by_value'));
draw_series(1, 'calf: $a = push($a, $i)', '#1f6fb2', measure($calf, 'by_value'));
draw_series(2, 'calf, by reference: push($a, $i)', '#2e8b57', measure($calf, 'by_reference'));
echo "</svg>\n";
