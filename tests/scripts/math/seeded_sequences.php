<?php
foreach ([MT_RAND_MT19937, MT_RAND_PHP] as $mode) {
    mt_srand(3, $mode);
    echo mt_rand(), ' ', rand(), ' ', mt_rand(1, 100), ' ', rand(100, 1), ' ', mt_rand(0, 255), ' ',
        mt_rand(0, PHP_INT_MAX), ' ', mt_rand(-5, 1 << 40), "\n";
    for ($sum = $draws = 0; $draws < 2000; $draws++) {
        $sum += mt_rand(0, 3000000000);
    }
    echo $sum, "\n";
}
var_dump(random_int(5, 5), strlen(random_bytes(33)), lcg_value() < 1);
