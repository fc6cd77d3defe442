<?php
function attempt(Closure $work) {
    try {
        $result = $work();
        echo $result instanceof DOMNode ? $result->nodeName : json_encode($result, JSON_UNESCAPED_SLASHES), "\n";
    } catch (Throwable $error) {
        echo $error::class, ' ', $error->getCode(), ': ', $error->getMessage(), "\n";
    }
}

function document(string $text, int $options = 0): DOMDocument {
    $document = new DOMDocument;
    $document->loadXML($text, $options);
    return $document;
}
