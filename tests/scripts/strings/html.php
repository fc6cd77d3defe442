<?php

require __DIR__ . '/show.inc';

$text = "<a b='c'>\"é\" &amp; &nope;</a>";
show(htmlspecialchars($text), htmlspecialchars($text, ENT_NOQUOTES, null, false));
show(htmlspecialchars("'", ENT_QUOTES | ENT_HTML5), htmlspecialchars("a\1", ENT_DISALLOWED));
show(htmlspecialchars("a\xff"), htmlspecialchars("a\xff", ENT_IGNORE), htmlspecialchars("a\xff", ENT_COMPAT));
show(htmlentities('é€α'), htmlentities("\xe9\x80", ENT_QUOTES, 'cp1252'), htmlspecialchars('<', 0, 'nope'));
show(htmlspecialchars_decode('&lt;&#39;&apos;&eacute;&amp;lt;'), html_entity_decode('&eacute;&#x41;&#1;&Tab;'));
show(html_entity_decode('&Tab;&nvlt;', ENT_HTML5), html_entity_decode('&eacute;&euro;', 0, 'ISO-8859-1'));
show(get_html_translation_table(), count(get_html_translation_table(HTML_ENTITIES)));
show(strip_tags('a < b<p x=">">c</p><!-- <d> --><?php "?>" ?>e'), strip_tags('<B>a</b><br/><i>', ['b', 'br']));
