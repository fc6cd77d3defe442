<?php
// Every sequence of up to six steps on a box, against PHP 5's own rules for a count and a flag.
const STEPS = ['+', '-', '&', '=', '/'];

function follow(int $count, bool $isReference, string $step): array
{
    return match ($step) {
        '+' => [$count + 1, $isReference],
        '-' => [$count - 1, $isReference && $count > 2],
        '&' => [$count, true],
        '=' => [$count, false],
        '/' => [$count > 1 && !$isReference ? $count - 1 : $count, $isReference],
    };
}

function check(string $steps, int $count, bool $isReference): int
{
    $owners = state_after($steps);
    $state = $count . ($isReference ? '&' : '');
    if ($owners['state'] !== $state) echo "$steps: {$owners['state']} instead of $state\n";
    if ($count > 1 && state_at($owners, 0) !== $state) echo "$steps: PHP holds it as ", state_at($owners, 0), "\n";
    $owners[0] = 2;
    if ($count > 1 && $owners[1] !== ($isReference ? 2 : 1)) echo "$steps: a write gave $owners[1]\n";

    $checked = 1;
    foreach (strlen($steps) < 6 ? STEPS : [] as $step) {
        if ($step !== '-' || $count > 1) $checked += check($steps . $step, ...follow($count, $isReference, $step));
    }
    return $checked;
}
echo check('', 1, false), " sequences\n";

echo "PHP code releases\n";
foreach (['++', '&++'] as $steps) {
    $owners = state_after($steps);
    $states = [state_at($owners, 0)];
    unset($owners[2]);
    $states[] = state_at($owners, 0);
    unset($owners[1]);
    echo implode(' ', $states), ' ', state_at($owners, 0), "\n";
}

echo "PHP code writes to, binds or copies a merely shared box\n";
$owners = state_after('++');
$owners[0] = 5;
echo state_at($owners, 0), ' ', state_at($owners, 1), "\n";
$bound = &$owners[1];
echo state_at($owners, 1), ' ', state_at($owners, 2), "\n";
$owners = state_after('+');
$copy = $owners;
$copy[] = 0;
echo state_at($owners, 0), "\n";

echo "Arguments\n";
$number = 1;
echo state_of($number), ' ', state_of_variable($number), "\n";
keep_variable($number);
echo kept_state(), ' ', kept_plus_one(), " $number\n";
$number = 10;
echo kept_plus_one(), "\n";
unset($number);
echo kept_state(), "\n";
$list = kept_in_list();
echo kept_state(), "\n";
$list[0]++;
echo kept_state(), " $list[0]\n";
$alias = &kept_reference();
$plain = kept_reference();
echo kept_state(), ' ', kept_plus_one(), " $alias $plain\n";
keep();

$holder = new class { public int $typed = 1; };
try {
    stringify($holder->typed);
} catch (TypeError $error) {
    echo $error->getMessage(), ": $holder->typed\n";
}
