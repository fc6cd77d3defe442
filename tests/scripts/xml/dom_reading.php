<?php
require __DIR__ . '/attempt.inc';

$document = document(<<<'XML'
<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!DOCTYPE shop [<!ENTITY brand "Café"><!ATTLIST item code ID #IMPLIED>]>
<?render fast?>
<shop xmlns:p="urn:price"><!-- stock -->
  <item code="a1" p:unit="kg">Tea &brand;<![CDATA[ <hot> ]]></item>
  <item code="b2"><p:cost>4</p:cost></item>
</shop>
XML);

function describe(DOMNode $node, int $depth = 0) {
    echo str_repeat('  ', $depth), $node::class, ' ', json_encode([
        $node->nodeName, $node->nodeType, $node->nodeValue, $node->localName, $node->prefix, $node->namespaceURI,
        $node->textContent, $node->parentNode?->nodeName, $node->nextSibling?->nodeName,
    ]), "\n";
    foreach ($node->attributes ?? [] as $attribute) describe($attribute, $depth + 1);
    if ($node instanceof DOMElement) foreach ($node->childNodes as $child) describe($child, $depth + 1);
}
describe($document->documentElement);
describe($document->childNodes[1]);

$shop = $document->documentElement;
$items = $document->getElementsByTagName('item');
attempt(fn() => [$document->xmlVersion, $document->encoding, $document->xmlStandalone, $document->doctype->name]);
attempt(fn() => [$document->doctype->entities->length, $document->doctype->internalSubset]);
attempt(fn() => [count($items), $items->length, $items->item(2), isset($items[1]), isset($items[2]), $items[1]->getLineNo()]);
attempt(fn() => [$items[0] === $shop->firstElementChild, $items[1]->getNodePath(), $shop->childElementCount]);
attempt(fn() => [$items[0]->getAttribute('p:unit'), $items[0]->getAttributeNS('urn:price', 'unit'), $items[0]->getAttribute('none')]);
attempt(fn() => [$shop->getAttribute('xmlns:p'), $shop->hasAttribute('xmlns:p'), $shop->getAttributeNode('xmlns:p')->nodeName]);
attempt(fn() => [array_keys(iterator_to_array($items[0]->attributes)), $items[0]->getAttributeNames()]);
attempt(fn() => $items[0]->attributes['code']->value);
attempt(fn() => $document->getElementById('b2')->textContent);
attempt(fn() => [$document->getElementsByTagNameNS('urn:price', '*')->length, $document->getElementsByTagName('*')->length]);
attempt(fn() => [$items[1]->lookupNamespaceURI('p'), $items[1]->lookupPrefix('urn:price'), $shop->isDefaultNamespace('urn:price')]);
attempt(fn() => [$items[0]->compareDocumentPosition($items[1]), $items[1]->compareDocumentPosition($shop), $shop->contains($items[1])]);
attempt(fn() => [$items[0]->isEqualNode($items[0]->cloneNode(true)), $items[0]->isEqualNode($items[1]), $items[0]->isSameNode($items[0])]);
attempt(fn() => [isset($shop->nextSibling), isset($shop->tagName), empty($shop->childNodes), $shop->missing ?? 'none']);
attempt(fn() => $shop->tagName = 'x');
attempt(fn() => $shop->textContent = []);
attempt(fn() => serialize($shop));
attempt(fn() => document('<a xmlns:p="urn:p"><b k="&lt;"/></a>')->documentElement->firstChild->C14N());
attempt(fn() => document('<a z="1" b="2"><!-- c --><e/></a>')->C14N(withComments: true));
attempt(fn() => $document->saveXML($items[0]));
echo $document->saveXML();
print_r($items);
$document->documentURI = "shop.xml";
print_r($items[1]->firstChild->firstChild);

class Item extends DOMElement {
    public function code() { return $this->getAttribute('code'); }
}
$other = document('<item code="z"/>');
$other->registerNodeClass('DOMElement', 'Item');
attempt(fn() => $other->documentElement->code());
attempt(fn() => (new class extends DOMElement { function __construct() {} })->getAttribute('x'));
