<?php
// Float arithmetic: linear algebra, heat flow on a grid, a Fourier transform, integration and a bouncing ball.

declare(strict_types=1);

const GRAVITY = 9.81;

function random_matrix(int $size): array
{
    $matrix = [];
    for ($row = 0; $row < $size; $row++) {
        for ($column = 0; $column < $size; $column++) {
            $matrix[$row][$column] = mt_rand(-1000, 1000) / 250.0;
        }
    }
    return $matrix;
}

function multiply(array $left, array $right): array
{
    $size = count($left);
    $product = [];
    foreach ($left as $row) {
        $sums = array_fill(0, $size, 0.0);
        foreach ($row as $k => $factor) {
            $other = $right[$k];
            for ($j = 0; $j < $size; ++$j) {
                $sums[$j] += $factor * $other[$j];
            }
        }
        $product[] = $sums;
    }
    return $product;
}

/** The logarithm of the determinant's size, by elimination with partial pivoting. */
function log_determinant(array $matrix): float
{
    $size = count($matrix);
    $result = 0.0;
    for ($i = 0; $i < $size; $i++) {
        $pivot = $i;
        for ($row = $i + 1; $row < $size; $row++) {
            if (abs($matrix[$row][$i]) > abs($matrix[$pivot][$i])) {
                $pivot = $row;
            }
        }
        [$matrix[$i], $matrix[$pivot]] = [$matrix[$pivot], $matrix[$i]];
        $result += log(abs($matrix[$i][$i]));
        for ($row = $i + 1; $row < $size; $row++) {
            $ratio = $matrix[$row][$i] / $matrix[$i][$i];
            for ($column = $size - 1; $column >= $i; $column--) {
                $matrix[$row][$column] -= $ratio * $matrix[$i][$column];
            }
        }
    }
    return $result;
}

function centre_temperature($size, $steps)
{
    $plate = array_fill(0, $size, array_fill(0, $size, 0.0));
    $plate[0] = array_fill(0, $size, 100.0);
    while ($steps-- > 0) {
        for ($y = 1; $y < $size - 1; $y++) {
            for ($x = 1; $x < $size - 1; $x++) {
                $around = $plate[$y - 1][$x] + $plate[$y + 1][$x] + $plate[$y][$x - 1] + $plate[$y][$x + 1];
                $plate[$y][$x] = 0.25 * $around;
            }
        }
    }
    return $plate[$size >> 1][$size >> 1];
}

final class Complex
{
    public function __construct(public float $real, public float $imaginary = 0.0) {}

    public function plus(Complex $other): Complex
    {
        return new Complex($this->real + $other->real, $this->imaginary + $other->imaginary);
    }

    public function minus(Complex $other): Complex
    {
        return new Complex($this->real - $other->real, $this->imaginary - $other->imaginary);
    }

    public function turned(float $angle): self
    {
        $cos = cos($angle);
        $sin = sin($angle);
        return new self($this->real * $cos - $this->imaginary * $sin, $this->real * $sin + $this->imaginary * $cos);
    }
}

function fourier(array $samples): array
{
    $count = count($samples);
    if ($count === 1) {
        return $samples;
    }
    $halves = [[], []];
    foreach ($samples as $index => $sample) {
        $halves[$index & 1][] = $sample;
    }
    $even = fourier($halves[0]);
    $low = $high = [];
    foreach (fourier($halves[1]) as $k => $odd) {
        $odd = $odd->turned(-2 * M_PI * $k / $count);
        $low[] = $even[$k]->plus($odd);
        $high[] = $even[$k]->minus($odd);
    }
    return [...$low, ...$high];
}

function simpson(callable $curve, float $from, float $to, int $slices): float
{
    $width = ($to - $from) / $slices;
    $sum = $curve($from) + $curve($to);
    for ($i = 1; $i < $slices; $i++) {
        $sum += ($i % 2 === 0 ? 2 : 4) * $curve($from + $i * $width);
    }
    return $sum * $width / 3;
}

class Ball
{
    public $height = 10.0;
    public float $speed = 0.0;
    public int $bounces = 0;

    public function advance(float $seconds): void
    {
        $this->speed -= GRAVITY * $seconds;
        $this->speed *= 0.9999;
        $this->height += $this->speed * $seconds;
        if ($this->height <= 0.0 && $this->speed < 0) {
            $this->speed = -$this->speed;
            $this->bounces++;
        }
    }
}

/** How many steps the logistic map takes, over a range of rates, to come near its fixed point. */
function settling_steps(): int
{
    $total = 0;
    for ($rate = 1.5; $rate <= 3.4; $rate += 0.005) {
        $x = 0.2;
        $fixed = 1.0 - 1.0 / $rate;
        for ($step = 0; $step < 200 && ($x - $fixed) * ($x - $fixed) >= 1e-18; $step++) {
            $x = $rate * $x * (1 - $x);
        }
        $total += $step;
    }
    return $total;
}

mt_srand(1);
$totals = array_fill_keys(['determinant', 'heat', 'spectrum', 'area', 'bounces', 'settling'], 0);
for ($round = 0; $round < 14 * ($argv[1] ?? 1); $round++) {
    $totals['determinant'] += log_determinant(multiply(random_matrix(36), random_matrix(36)));
    $totals['heat'] += centre_temperature(32, 60);
    $wave = array_map(fn (int $t) => new Complex(sin($t / 3) + fmod($t, 7.5)), range(0, 511));
    foreach (fourier($wave) as $term) {
        $totals['spectrum'] += sqrt($term->real ** 2 + $term->imaginary ** 2);
        $totals['spectrum'] += max(0.0, min(1.0, atan2($term->imaginary, $term->real)));
    }
    $totals['area'] += simpson(fn (float $x): float => exp(-$x * $x / 2) / pow(2 * M_PI, 0.5), -4.0, 4.0, 4000);
    $totals['area'] += simpson(fn ($x) => floor($x) + ceil($x / 3) - round($x, 1) + (int) $x, 0.0, 9.0, 2000);
    for ($ball = new Ball(), $tick = 0; $tick < 20000; $tick++) {
        $ball->advance(0.001);
    }
    $totals['bounces'] += $ball->bounces;
    $totals['settling'] += settling_steps();
}
foreach ($totals as $name => $total) {
    printf("%s %.3f\n", $name, $total);
}
