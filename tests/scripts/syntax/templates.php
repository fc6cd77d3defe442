<?php $items = ['a' => 1, 'b' => 2, 'c' => 3] ?>
<?php foreach ($items as $key => $item): ?>
<?php if ($item === 1): ?>
first <?= $key ?>

<?php elseif ($item === 2): ?>
second <?= $key, '!' ?>

<?php else: ?>
other
<?php endif ?>
<?php endforeach ?>
<?php
for ($i = 0; $i < 2; $i++):
    switch ($i):
        case 0:
            echo "zero\n";
            break;
        default:
            echo "more\n";
    endswitch;
endfor;
echo substr(file_get_contents(__FILE__), __COMPILER_HALT_OFFSET__);
__halt_compiler(); this is { not code
