<?php
// Unlike PHP, calf reads no external entity whatever the options, and bounds expansion even with LIBXML_PARSEHUGE.
require __DIR__ . '/attempt.inc';
libxml_use_internal_errors(true);

$secret = tempnam(sys_get_temp_dir(), 'calf');
$outer = tempnam(sys_get_temp_dir(), 'calf');
file_put_contents($secret, 'SECRET');
file_put_contents($outer, $text = "<!DOCTYPE r [<!ENTITY x SYSTEM 'file://$secret'>]><r>&x;</r>");
$leaks = fn($document) => str_contains($document->textContent, 'SECRET');
attempt(fn() => $leaks(document($text, LIBXML_NOENT | LIBXML_DTDLOAD)));
$including = document("<r xmlns:xi='http://www.w3.org/2001/XInclude'><xi:include href='$outer'/></r>");
$including->xinclude(LIBXML_NOENT);
attempt(fn() => $leaks($including));
libxml_set_external_entity_loader(fn($public, $system) => $system);
attempt(fn() => $leaks(document($text, LIBXML_NOENT)));
libxml_set_external_entity_loader(null);
unlink($secret);
unlink($outer);

$nested = '<!ENTITY e0 "lol">';
for ($level = 1; $level < 12; $level++) $nested .= "<!ENTITY e$level '" . str_repeat('&e' . ($level - 1) . ';', 10) . "'>";
$wide = '<!DOCTYPE r [<!ENTITY e "' . str_repeat('x', 20000) . '">]><r>' . str_repeat('&e;', 20000) . '</r>';
foreach (["<!DOCTYPE r [$nested]><r>&e11;</r>", "<!DOCTYPE r [$nested]><r a='&e11;'/>", $wide] as $bomb) {
    foreach ([0, LIBXML_NOENT | LIBXML_PARSEHUGE] as $options) attempt(fn() => simplexml_load_string($bomb, options: $options));
    attempt(fn() => xml_parse(xml_parser_create(), $bomb, true));
}

$deep = document(str_repeat('<a>', 5000) . str_repeat('</a>', 5000), LIBXML_PARSEHUGE);
attempt(fn() => strlen($deep->saveXML()));
attempt(fn() => $deep->cloneNode(true));

$xpath = new DOMXPath(document('<r><a/><a/></r>'));
$xpath->registerNamespace('my', 'urn:my');
$xpath->registerPhpFunctionNS('urn:my', 'clear', fn() => $xpath->document->documentElement->textContent = '');
attempt(fn() => $xpath->query('//a[my:clear()]'));
