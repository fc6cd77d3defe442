<?php
// String-keyed records: read from CSV, joined, grouped and summed, then written as text, JSON and serialized data.

const REGIONS = ['north', 'south', 'east', 'west', 'overseas'];

function make_csv(int $rows): string
{
    $lines = ['id,customer,region,date,units,price,tags'];
    for ($id = 1; $id <= $rows; $id++) {
        $date = sprintf('2021-%02d-%02d', mt_rand(1, 12), mt_rand(1, 28));
        $tags = implode('|', array_slice(['rush', 'gift', 'bulk'], mt_rand(0, 3)));
        $fields = [$id, 'C' . mt_rand(1, 150), REGIONS[$id % 5], $date, mt_rand(1, 40), mt_rand(50, 9999) / 100, $tags];
        $lines[] = join(',', $fields);
    }
    return implode("\n", $lines);
}

function read_sales(string $csv): array
{
    $lines = explode("\n", $csv);
    $header = str_getcsv(array_shift($lines), escape: '');
    $sales = [];
    foreach ($lines as $line) {
        $row = array_combine($header, explode(',', $line));
        $sales[] = [
            'id' => (int) $row['id'],
            'customer' => $row['customer'],
            'region' => $row['region'],
            'month' => substr($row['date'], 0, 7),
            'units' => intval($row['units']),
            'price' => (float) $row['price'],
            'tags' => $row['tags'] === '' ? [] : explode('|', $row['tags']),
        ];
    }
    return $sales;
}

function with_amount(array $sale): array
{
    $sale['amount'] = $sale['units'] * $sale['price'];
    if (in_array('bulk', $sale['tags'], true) && $sale['units'] >= 20) {
        $sale['amount'] *= 0.9;
        $sale['tags'][] = 'discounted';
    }
    unset($sale['price']);
    return $sale;
}

function summarize(array $sales, string $field): array
{
    $groups = [];
    foreach ($sales as $sale) {
        $key = $sale[$field];
        if (!isset($groups[$key])) {
            $groups[$key] = ['name' => $key, 'orders' => 0, 'amount' => 0.0, 'largest' => null, 'tags' => []];
        }
        $groups[$key]['orders']++;
        $groups[$key]['amount'] += $sale['amount'];
        if (is_null($groups[$key]['largest']) || $sale['units'] > $groups[$key]['largest']) {
            $groups[$key]['largest'] = $sale['units'];
        }
        foreach ($sale['tags'] as $tag) {
            $groups[$key]['tags'][$tag] = true;
        }
    }
    foreach ($groups as &$group) {
        $group = array_merge($group, ['mean' => round($group['amount'] / $group['orders'], 2)]);
        $group['tags'] = array_keys($group['tags']);
    }
    return $groups;
}

function format_table(array $groups): string
{
    uasort($groups, fn (array $a, array $b) => $b['orders'] <=> $a['orders'] ?: $a['name'] <=> $b['name']);
    $table = str_repeat('-', 60) . PHP_EOL;
    foreach ($groups as $group) {
        extract($group);
        $table .= str_pad(strtoupper($name), 10) . sprintf('%5d %-4s %8.2f ', $orders, $largest, $mean);
        $table .= str_pad(number_format($amount, 2), 14, ' ', STR_PAD_LEFT) . " {$group['mean']} ";
        $table .= implode(', ', $tags) . "\n";
    }
    return $table;
}

function pivot(array $sales): array
{
    $cells = [];
    foreach ($sales as ['region' => $region, 'month' => $month, 'units' => $units]) {
        $cells[$region][$month] = ($cells[$region][$month] ?? 0) + $units;
    }
    return array_map(function (array $months) {
        ksort($months);
        return $months;
    }, $cells);
}

mt_srand(11);
$digest = '';
for ($round = 0; $round < 16 * ($argv[1] ?? 1); $round++) {
    $sales = array_map('with_amount', read_sales(make_csv(1500)));
    $byId = array_column($sales, null, 'id');
    $large = array_values(array_filter($byId, fn ($sale) => $sale['amount'] > 1500 && !empty($sale['tags'])));
    $report = '';
    foreach (['customer', 'month', 'region'] as $field) {
        $report .= $table = format_table(summarize($sales, $field));
    }
    $document = ['pivot' => pivot($sales), 'large' => $large, 'units' => array_sum(array_column($sales, 'units'))];
    $json = json_encode($document, $round % 2 ? JSON_PRETTY_PRINT : 0);
    $copy = unserialize(serialize(json_decode($json, true)));
    foreach (json_decode($json)->large as $sale) {
        $report .= $sale->customer . '=' . var_export($sale->units, true) . '&' . json_encode($sale->tags);
    }
    $report .= http_build_query($copy['pivot']) . print_r($copy['pivot'], true);
    $report .= $copy == $document ? 'same' : 'different';
    $digest = sha1($digest . $report);
}
echo $table, $digest, "\n";
