<?php

require __DIR__ . '/show.inc';

foreach (['alnum', 'alpha', 'cntrl', 'digit', 'graph', 'lower', 'print', 'punct', 'space', 'upper', 'xdigit'] as $class) {
    show($class, implode(array_filter(array_map('chr', range(0, 255)), "ctype_$class")), "ctype_$class"(''));
}
show(ctype_digit(48), ctype_digit(300), ctype_digit(-300), ctype_alpha(null));
show(setlocale(LC_ALL, 'xx_XX', ['yy_YY', 'C']), setlocale(LC_NUMERIC, 'xx_XX'), localeconv()['decimal_point']);
show(strlen(uniqid('id', true)), uniqid() < uniqid());
