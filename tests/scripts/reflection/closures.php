<?php
// Reflection objects keep the code of an eval() loaded.
const LATE = 7;
$function = new ReflectionFunction(eval('return #[Tag(LATE + 1)] function ($a = LATE * 2) { return $a; };'));
$attribute = $function->getAttributes()[0];
$parameter = (new ReflectionFunction(eval('return fn(?iterable $b = [LATE]) => $b;')))->getParameters()[0];
var_dump($function->invoke());
unset($function);
for ($round = 0; $round < 300; $round++) {
    (new ReflectionFunction(eval("return fn(\$c = LATE + $round) => \$c;")))->getParameters()[0]->getDefaultValue();
}
echo json_encode([$attribute->getArguments(), $parameter->getDefaultValue(), $parameter->getType()->getName()]), "\n";

// A cycle through one is collected.
class Holder {
    public $reflector;
    function __destruct() { echo "freed\n"; }
}
$holder = new Holder;
$holder->reflector = new ReflectionParameter(function ($x) use ($holder) {}, 'x');
unset($holder);
gc_collect_cycles();

$count = 1;
echo json_encode((new ReflectionFunction(function () use ($count) { static $calls = 3; }))->getStaticVariables()), "\n";
echo new ReflectionFunction('str_repeat');
