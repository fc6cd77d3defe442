<?php
require __DIR__ . '/attempt.inc';

$document = document('<r xmlns="urn:d" xmlns:p="urn:p"><a n="1">x</a><a n="2">y</a><p:b>it\'s "z"</p:b></r>');
$xpath = new DOMXPath($document);
$xpath->registerNamespace('d', 'urn:d');
$names = fn($list) => array_map(fn($node) => "$node->nodeName=$node->nodeValue", [...$list]);
attempt(fn() => $names($xpath->query('//d:a[@n > 1] | //p:b | //@n')));
attempt(fn() => $names($xpath->query('text()', $document->documentElement->firstChild)));
attempt(fn() => $names($xpath->query('namespace::p')));
attempt(fn() => [$xpath->evaluate('sum(//@n)'), $xpath->evaluate('string(d:a)'), $xpath->evaluate('1 = 2')]);
attempt(fn() => $xpath->query('count(//d:a)')->length);
attempt(fn() => $xpath->query('//d:a['));
attempt(fn() => $xpath->query('.', document('<o/>')));
attempt(fn() => [$quoted = DOMXPath::quote('it\'s "z"'), $xpath->query("//*[. = $quoted]")->length]);
attempt(fn() => $xpath->document === $document);

$xpath->registerNamespace('php', 'http://php.net/xpath');
attempt(fn() => $xpath->evaluate('php:function("strlen", "x")'));
$xpath->registerPhpFunctions(['strtoupper', 'size' => fn(array $nodes) => count($nodes)]);
attempt(fn() => $xpath->evaluate('php:functionString("strtoupper", //d:a)'));
attempt(fn() => $xpath->evaluate('php:function("size", //d:a)'));
attempt(fn() => $xpath->evaluate('php:function("strrev", "x")'));
$xpath->registerNamespace('my', 'urn:my');
$xpath->registerPhpFunctionNS('urn:my', 'fail', fn() => throw new Exception('inside'));
$xpath->registerPhpFunctionNS('urn:my', 'last', fn(array $nodes) => end($nodes));
attempt(fn() => $xpath->query('//d:a[my:fail()]'));
attempt(fn() => $names($xpath->query('my:last(//d:a)')));
