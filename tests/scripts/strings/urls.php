<?php

require __DIR__ . '/show.inc';

show(parse_url('https://me:pw@example.org:8080/a/b?c=d#e'), parse_url('//example.org?'), parse_url('host:80'));
show(parse_url('file:///c:/a'), parse_url('mailto:a@b'), parse_url('http://[::1]/'), parse_url('http:///a'));
show(parse_url('http://a:99999'), parse_url('/a?b', PHP_URL_QUERY), parse_url('/a', PHP_URL_HOST));
show(urlencode('a b~é'), rawurlencode('a b~'), urldecode('a+%41%4'), rawurldecode('a+%20'));
parse_str('a.b=1&c[]=2&c[x][]=3&d&e[=4&+f=5', $variables);
show($variables);
show(http_build_query([1, 'a b' => [false, null, 'k' => 'c d']], 'n'));
show(http_build_query(new class { public $shown = 'a b'; private $hidden = 1; }, '', ';', PHP_QUERY_RFC3986));
show(base64_encode('ab'), base64_decode('Y*W I'), base64_decode('Y*WI', true), base64_decode('YWI==', true));
show(hex2bin('4a4B'), hex2bin('4'), hex2bin('4g'));
