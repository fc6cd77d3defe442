<?php
function show(string $code, int $flags = 0) {
    foreach (token_get_all($code, $flags) as $token) {
        echo is_array($token) ? token_name($token[0]) . ':' . json_encode($token[1]) . "@$token[2]" : $token, ' ';
    }
    echo "\n";
}

show("text<?php // note ?>\n<?= \"a \$b[0]\" /** doc */ . <<<X\n {\$c}\n X;");
show('<?php A::list(); __halt_compiler(); data {');
show('<?php A::list();', TOKEN_PARSE);
show("<?php ) 089 'open");
try {
    show('<?php 1 2;', TOKEN_PARSE);
} catch (ParseError $error) {
    echo $error->getMessage(), "\n";
}
var_dump(token_name(T_PAAMAYIM_NEKUDOTAYIM), token_name(-1));
