<?php

require __DIR__ . '/show.inc';

show(sprintf('%5d|%-5d|%05d|%+d|%u|%-05d', 42, 42, -42, 42, -1, 7));
show(sprintf("%'*8s|%-4s|%.2s|%c|%b|%o|%x|%X|%%", 'a', 'b', 'cde', 65, 5, 8, 255, 255));
show(sprintf('%.2f|%08.3f|%e|%.1E|%g|%G|%.0f', 1.005, -3.14159, 1234.5, 0.00012, 1e-7, 1e21, 2.5));
show(sprintf('%2$s %1$s %s', 'a', 'b'), sprintf('%*.*f', 7, 2, M_PI), vsprintf('%s-%s', ['x' => 1, 2]));
show(sprintf('%.*g', -1, 0.1), strlen(sprintf('%.99f', 1)), printf("%s\n", 'four'));
refused(
    fn() => sprintf('%s %s', 1),
    fn() => vsprintf('%3$s', [1]),
    fn() => sprintf('%0$s', 1),
    fn() => sprintf('%y', 1),
    fn() => sprintf('%', 1),
    fn() => sprintf('%*d', 'wide', 1),
    fn() => sprintf('%9999999999d', 1),
);

show(sscanf('age: 25 0x1f 1.5e2', 'age: %d %i %f'), sscanf('abc123', '%[a-c]%2d%n'), sscanf('x', '%d'), sscanf('', '%d'));
show(sscanf('a b', '%2$s %1$s', $first, $second), $first, $second);
refused(fn() => sscanf('', '%[a'), fn() => sscanf('', '%z'), fn() => sscanf('', '%d', $a, $b));

show(bin2hex(pack('nvc*', 0x1234, 0x5678, 65, 66)), pack('A3a3Z3', 'a', 'b', 'cde'), pack('H3x2X@4', '414'));
show(unpack('nbig/c2byte/A*rest', "\1\2\xff\x7fab \0"), unpack('G', pack('G', 1.5)), unpack('N', 'abc'));
refused(fn() => pack('N2', 1), fn() => pack('y'), fn() => unpack('C', 'a', 2));

show(str_getcsv('a, "b ""c""" ,"d\"e",'), str_getcsv(''), str_getcsv("a;'b;c'", ';', "'"));
