<?php
// A hook's own `$this->name` reaches the slot, and the same property of another object does not.
class Gauge
{
    public ?Gauge $next = null;
    public int $level = 0 {
        get => $this->level + ($this->next?->level ?? 100);
        set {
            $this->level = $value;
            $this->level *= 2;
        }
    }
}
class Capped extends Gauge
{
    public int $level = 0 {
        get => min(150, parent::$level::get() + $this->level);
    }
}

$gauges = [new Gauge(), new Capped(), new Gauge()];
$gauges[2]->next = $gauges[1];
for ($round = 1; $round < 20; $round += 6) {
    foreach ($gauges as $gauge) {
        $gauge->level = $round;
        echo $gauge->level, ' ';
    }
    echo json_encode((array) $gauges[0]), "\n";
}
