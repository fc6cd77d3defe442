<?php
require __DIR__ . '/attempt.inc';

$shop = simplexml_load_string(<<<'XML'
<shop xmlns:p="urn:p" open="1">
  <item id="1" p:tax="7"><name>Tea</name><price>2.50</price></item>
  <item id="2"><name><![CDATA[A & B]]></name><price>4</price><tag>a</tag><tag>b</tag></item>
  <p:note>hidden</p:note><!-- c --><empty/>
</shop>
XML);
print_r($shop);
var_dump($shop->item[1]->tag, $shop->item['id'], $shop->item->attributes(), $shop->none);
attempt(fn() => $shop);
attempt(fn() => [(array) $shop->item, get_object_vars($shop->item[1]), (array) $shop->children()]);
attempt(fn() => [count($shop), count($shop->item), $shop->item[1]->count(), count($shop->none), $shop->item[5]]);
attempt(fn() => ["{$shop->item[1]->name}", (float) $shop->item->price, (int) $shop['open'], $shop->item->price * 2]);
attempt(fn() => [(bool) $shop->empty, (bool) $shop->none, (bool) $shop->empty[0], (bool) $shop['open'], !$shop->item]);
attempt(fn() => [isset($shop->item), isset($shop->none), isset($shop['open']), empty($shop->empty), $shop->none ?? 'no']);
attempt(fn() => [isset($shop->item[1]->tag[1]), isset($shop->none->deeper), $shop->none->deeper, $shop['none']]);
attempt(fn() => [$shop->item->name == 'Tea', $shop->item[1]->price == 4, $shop->item->price > 2.4, $shop->item[0] == $shop->item[0]]);
attempt(fn() => [(string) $shop->children('urn:p')->note, (string) $shop->item->attributes('p', true)['tax'], $shop->item->attributes()->id]);
attempt(fn() => [$shop->getNamespaces(), $shop->getNamespaces(true), $shop->getDocNamespaces()]);
attempt(fn() => [$shop->xpath('//item[price > 3]/tag'), $shop->xpath('//@id'), $shop->xpath('//p:note/text()'), $shop->xpath('none')]);
foreach ($shop as $name => $child) echo $name, ' ', $child->getName(), ' ', $child['id'], "\n";
foreach ($shop->item->attributes() as $name => $value) echo "$name=$value\n";
foreach (new RecursiveIteratorIterator(new SimpleXMLIterator('<a><b><c>1</c></b><d>2</d></a>')) as $name => $leaf) echo "$name $leaf\n";

$order = new SimpleXMLElement('<order/>');
$order['id'] = 7;
$order->customer->address->city = 'A & B';
$order->line[] = 'first';
$order->line[] = 'second';
$order->line[0] = 'changed';
$order->line[1]['count'] = 2.5;
$order->addChild('note', 'x &amp; y')->addAttribute('by', '<me>');
$order->addChild('x:extra', null, 'urn:x')->addChild('inner');
$order->part[0]->name = 'new';
$order->count = 1;
$order->count += 2;
$order->line = 'both';
attempt(fn() => $order->list = []);
attempt(fn() => $order->addAttribute('id', '8'));
$copy = clone $order;
unset($order->line[0], $order['id'], $order->customer);
echo $order->asXML(), $copy->customer->asXML(), "\n";

dom_import_simplexml($order->note)->setAttribute('seen', 'dom');
attempt(fn() => [$order->note['seen'], simplexml_import_dom(document('<a>b</a>'))]);
attempt(fn() => serialize($order));
