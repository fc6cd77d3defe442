<?php
// A small neural network, on nested arrays of floats.

final class Layer
{
    public array $weights = [];
    private array $input;
    private array $output;

    public function __construct(int $inputs, int $outputs)
    {
        for ($row = 0; $row < $outputs; $row++) {
            for ($column = 0; $column <= $inputs; $column++) $this->weights[$row][$column] = mt_rand(-50, 50) / 100;
        }
    }

    public function forward(array $input): array
    {
        $this->input = [...$input, 1.0];
        $this->output = [];
        foreach ($this->weights as $row) {
            $sum = 0.0;
            foreach ($row as $column => $weight) $sum += $weight * $this->input[$column];
            $this->output[] = 1 / (1 + exp(-$sum));
        }
        return $this->output;
    }

    public function backward(array $errors, float $rate): array
    {
        $earlier = array_fill(0, count($this->input), 0.0);
        foreach ($this->weights as $unit => &$row) {
            $slope = $errors[$unit] * $this->output[$unit] * (1 - $this->output[$unit]);
            foreach ($row as $column => &$weight) {
                $earlier[$column] += $slope * $weight;
                $weight += $rate * $slope * $this->input[$column];
            }
        }
        return $earlier;
    }
}

mt_srand(5);
$layers = [new Layer(6, 12), new Layer(12, 1)];
$loss = 0.0;
for ($step = 0; $step < 30000 * ($argv[1] ?? 1); $step++) {
    $signal = array_map(floatval(...), str_split(sprintf('%06b', $step % 64)));
    $wanted = array_sum($signal) > 3 ? 1.0 : 0.0;
    foreach ($layers as $layer) $signal = $layer->forward($signal);
    $errors = [$wanted - $signal[0]];
    $loss = 0.99 * $loss + $errors[0] ** 2;
    foreach (array_reverse($layers) as $layer) $errors = $layer->backward($errors, 0.3);
}
printf("%.6f\n", $loss);
