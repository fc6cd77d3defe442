<?php
// Code that is loaded a second time starts afresh, though its compiled form may be reused.

function run(string $code, int $x = 0)
{
    return eval($code);
}

class Scope
{
    private $secret = 'inside';

    function run(string $code) { return eval($code); }
}

for ($i = 0; $i < 3; $i++) {
    echo run('static $n = 0; return ++$n;'), ' ';
    echo run('$f = function () use ($x) { static $n = 0; return ++$n + $x; }; $f(); return $f();', $i), ' ';
    echo run('$a = [1]; $a[] = $x; return implode($a);', $i), ' ';
    $objects[] = run('return new class { static $count = 0; };');
    echo ++end($objects)::$count, "\n";
    run('return fn ($a = 1, $b) => 0;');
    echo (new Scope)->run('return $this->secret;'), "\n";
    echo run('namespace N; return strrev("ab");'), "\n";
    if ($i === 1) {
        run('namespace N; function strrev() { return "hidden"; }');
    }
}
echo run('return $x > 0 ? run($code, $x - 1) . $x : "";', 4), "\n";

$file = tempnam(sys_get_temp_dir(), 'calf');
foreach (['a', 'b', 'a'] as $text) {
    file_put_contents($file, $text);
    include $file;
}
unlink($file);
