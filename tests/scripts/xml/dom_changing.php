<?php
require __DIR__ . '/attempt.inc';

$document = new DOMDocument('1.0', 'UTF-8');
$document->formatOutput = true;
$list = $document->appendChild($document->createElement('list'));
foreach (['one', 'two &amp; é', ''] as $text) {
    $list->appendChild($document->createElement('entry', $text))->setAttribute('note', "<$text> \"&\"\n");
}
$list->insertBefore($document->createComment(' first '), $list->firstChild);
$list->lastChild->appendChild($document->createCDATASection('a < b'));
$list->appendChild($document->createProcessingInstruction('run', 'now'));
echo $document->saveXML(), $document->saveXML($list->childNodes[2]), "\n";

$document = document('<r><a/><b>text</b><c/></r>');
[$a, $b, $c] = [...$document->documentElement->childNodes];
$root = $a->parentNode;
$show = fn() => print $document->saveXML($root) . "\n";
$root->appendChild($a);
$root->replaceChild($document->createTextNode('<x>'), $c);
$show();
$a->before('1', $c, '2');
$a->after($b);
$b->prepend('>');
$c->replaceWith($document->createElement('d'), '3');
$show();
attempt(fn() => $root->childNodes->length);
$root->normalize();
attempt(fn() => [$root->childNodes->length, $c->parentNode, $c->isConnected, $b->firstChild->data]);
$b->firstChild->splitText(2)->appendData('é!');
$b->lastChild->replaceData(1, 3, '-');
$b->insertAdjacentText('afterend', 'z');
$b->insertAdjacentElement('afterbegin', $c);
$a->textContent = 'a & b';
$a->toggleAttribute('on');
$a->id = 'x';
$a->removeAttribute('on');
$show();
echo $document->saveXML($root, LIBXML_NOEMPTYTAG), "\n";

$fragment = $document->createDocumentFragment();
$fragment->appendXML('<i>1</i> and <i>2</i>');
$root->replaceChildren($fragment, '.');
$root->appendChild(new DOMElement('new', 'v'));
$show();
foreach ($root->getElementsByTagName('i') as $italic) $italic->nodeValue = 'n';
$root->appendChild($document->importNode(document('<p xmlns:q="urn:q"><q:s q:t="1"/></p>')->documentElement->firstChild));
$show();

attempt(fn() => $b->appendChild($b));
attempt(fn() => $c->appendChild($b));
attempt(fn() => $root->removeChild($b));
attempt(fn() => $root->insertBefore($a, $b));
attempt(fn() => $root->appendChild(document('<x/>')->documentElement));
attempt(fn() => $root->appendChild($fragment));
attempt(fn() => $root->append(1));
attempt(fn() => $document->createElement('1 2'));
attempt(fn() => $document->createElementNS(null, 'p:q'));
attempt(fn() => $root->setAttribute('a b', ''));
attempt(fn() => $b->lastChild->substringData(9, 1));
attempt(fn() => (new DOMElement('loose'))->appendChild(new DOMText('x')));
attempt(fn() => (new DOMElement('loose'))->setAttribute('a', 'b'));
attempt(fn() => $document->loadXML(''));
$document->strictErrorChecking = false;
attempt(fn() => $root->removeChild($b));

$feed = (new DOMImplementation)->createDocument('urn:feed', 'feed', (new DOMImplementation)->createDocumentType('feed', '', 'feed.dtd'));
$entry = $feed->documentElement->appendChild($feed->createElementNS('urn:feed', 'entry'));
$entry->appendChild($feed->createElementNS('urn:media', 'm:clip', 'x'))->setAttributeNS('urn:media', 'm:size', '3');
$entry->setAttributeNS('http://www.w3.org/XML/1998/namespace', 'xml:lang', 'en');
$entry->setAttributeNS('urn:other', 'o:flag', 'y');
echo $feed->saveXML();
$entry->removeChild($entry->firstChild);
$entry->removeAttributeNS('urn:other', 'flag');
$entry = $feed->documentElement->appendChild($feed->createElementNS('urn:feed', 'entry'));
$feed->documentElement->setAttributeNS('http://www.w3.org/2000/xmlns/', 'xmlns:e', 'urn:extra');
$attribute = $feed->createAttributeNS('urn:extra', 'e:mark');
$attribute->value = 'k';
$entry->setAttributeNodeNS($attribute);
echo $feed->saveXML($entry), ' ', (clone $feed)->documentElement->childNodes->length, "\n";

echo $feed->saveXML($feed->createElement('loose', 'this & that')), "\n";

$page = new DOMDocument;
$page->loadHTML('<section>this & that &c</section>');
echo $page->textContent, "\n";
$page->loadHTML('<title>T</title><p id="x" class=a>caf&eacute;<br>&lt;<input checked></p>');
echo $page->saveHTML(), $page->saveHTML($page->getElementById('x')), "\n";
