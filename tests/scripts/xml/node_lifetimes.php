<?php
// A node that a script holds outlives its document, its parent, and the declarations of its namespaces.
require __DIR__ . '/attempt.inc';

const SOURCE = '<r xmlns:n="urn:n"><a xmlns:m="urn:m" xml:id="i"><m:b n:k="v">text</m:b></a></r>';
function parts(): array {
    $b = document(SOURCE)->documentElement->firstChild->firstChild;
    return [$b, $b->attributes[0], $b->firstChild];
}
function show(DOMNode ...$nodes) {
    foreach ($nodes as $node) {
        echo json_encode([$node->nodeName, $node->namespaceURI, $node->textContent, $node->parentNode?->nodeName]), "\n";
    }
}

show(...parts());

[$b, $attribute, $text] = parts();
$b->ownerDocument->documentElement->textContent = '';
show($b, $attribute, $text);
$b = null;
show($attribute, $text);

[$b, $attribute, $text] = parts();
$document = $b->ownerDocument;
$document->loadXML('<other/>');
show($b, $document->documentElement);

$target = document('<target/>');
$target->documentElement->appendChild($target->adoptNode($b));
$document = $b = null;
var_dump($attribute->ownerDocument === $target);
echo $target->saveXML();

$document = document(SOURCE);
$value = $document->getElementById('i')->attributes[0]->firstChild;
$document->getElementById('i')->remove();
var_dump($document->getElementById('i'), $value->data, (new DOMXPath($document))->query('id("i")')->length);

$simple = simplexml_load_string(SOURCE);
$inner = $simple->a->children('urn:m')->b;
unset($simple->a, $simple);
echo $inner, "\n";

$document = document('<!DOCTYPE r [<!ENTITY e "entity">]><r>&e;</r>');
$doctype = $document->removeChild($document->doctype);
$document = null;
echo $doctype->name, "\n";

$deep = new DOMDocument;
for ($top = $deep->createElement('n'), $depth = 0; $depth < 300; $depth++) {
    $parent = $deep->createElement('n');
    $parent->appendChild($top);
    $top = $parent;
}
echo strlen($deep->saveXML($top->cloneNode(true))), "\n";
