<?php
// Each call hands its array on and overwrites the variable with the result. PHP copies the array every time, so
// twice the rows take four times as long. calf changes it in place, and they take twice as long.

function with_row(array $table, int $id): array
{
    $table[] = ['id' => $id, 'square' => $id * $id];
    return $table;
}

function build(int $rows): array
{
    $table = [];
    for ($id = 1; $id <= $rows; $id++) {
        $table = with_row($table, $id);
    }
    return $table;
}

foreach ([2_000, 4_000, 8_000] as $rows) {
    $start = hrtime(true);
    $table = build($rows);
    printf("%d rows, the last square is %d\n", count($table), end($table)['square']);
    fprintf(STDERR, "    in %.1f ms\n", (hrtime(true) - $start) / 1e6);
}
