<?php
// Seeded changes to two documents, while nodes are held and dropped. Each document must keep reading back as itself.
require __DIR__ . '/attempt.inc';

mt_srand(7);
$pick = fn(array $choices) => $choices[mt_rand(0, count($choices) - 1)];
$documents = [document('<r xmlns:a="urn:a"><a:x a:k="1">t<y/></a:x></r>'), document('<s xmlns="urn:s"><z xml:id="i">u</z></s>')];
$held = array_map(fn($document) => $document->documentElement, $documents);
$broken = 0;
for ($step = 0; $step < 600; $step++) {
    [$one, $other, $document] = [$pick($held), $pick($held), $pick($documents)];
    $is_root = fn($node) => $node->parentNode instanceof DOMDocument;
    try {
        $found = match (mt_rand(0, 11)) {
            0, 1 => $is_root($other) ? null : $one->appendChild($other),
            2 => $is_root($other) || $other instanceof DOMAttr ? null : $one->insertBefore($other, $one->firstChild),
            3 => $is_root($one) ? null : $one->parentNode?->removeChild($one),
            4 => $is_root($one) ? null : $document->adoptNode($one),
            5 => $document->importNode($one->cloneNode(true), true),
            6 => $document->documentElement->appendChild($document->createElementNS('urn:n' . mt_rand(0, 2), 'n:e', 'v')),
            7 => $one instanceof DOMElement ? $one->setAttributeNS('urn:a', 'b:k', "$step") : $one->parentNode,
            8 => $one->attributes?->item(0) ?? $one->firstChild,
            9 => $one->textContent = "text $step",
            10 => $one->normalize(),
            11 => $document->getElementById('i') ?? $one->lastChild,
        };
        if ($found instanceof DOMNode && !$found instanceof DOMDocument) $held[mt_rand(0, min(count($held), 11))] = $found;
    } catch (DOMException) {
    }
    $copy = document($text = $document->saveXML());
    $broken += $copy->textContent !== $document->textContent
        || $copy->getElementsByTagName('*')->length !== $document->getElementsByTagName('*')->length;
}
var_dump($broken);
