<?php
require __DIR__ . '/attempt.inc';

$folder = sys_get_temp_dir() . '/calf xml ' . getmypid();
mkdir($folder);
$schema = fn($body) => "<xs:schema xmlns:xs='http://www.w3.org/2001/XMLSchema'>$body</xs:schema>";
file_put_contents("$folder/types.xsd", $schema("<xs:simpleType name='n'><xs:restriction base='xs:int'/></xs:simpleType>"));
file_put_contents("$folder/main.xsd", $schema("<xs:include schemaLocation='types.xsd'/><xs:element name='r'><xs:complexType>
    <xs:attribute name='size' type='n' default='7'/></xs:complexType></xs:element>"));
file_put_contents("$folder/part.xml", '<part>included</part>');
file_put_contents("$folder/whole.xml", '<r xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="part.xml"/></r>');

$document = document('<r/>');
attempt(fn() => [$document->schemaValidate("$folder/main.xsd", LIBXML_SCHEMA_CREATE), $document->saveXML()]);
attempt(fn() => document('<r size="big"/>')->schemaValidate("$folder/main.xsd"));
attempt(fn() => $document->relaxNGValidateSource(
    '<element name="r" xmlns="http://relaxng.org/ns/structure/1.0"><attribute name="size"/></element>'));
attempt(fn() => document('<!DOCTYPE r [<!ELEMENT r EMPTY>]><r/>')->validate());
attempt(fn() => document('<!DOCTYPE r [<!ELEMENT r EMPTY>]><r>x</r>')->validate());

$document->load("$folder/whole.xml");
attempt(fn() => [$document->xinclude(), $document->documentElement->textContent, $document->documentElement->childNodes->length]);
attempt(fn() => [$document->save("$folder/part.xml") === filesize("$folder/part.xml"), simplexml_load_file("$folder/part.xml")->getName()]);

attempt(fn() => (new DOMDocument)->loadXML('text'));
attempt(fn() => simplexml_load_string("<r>\n<a b=\"1\" b=\"2\"/></r>"));
attempt(fn() => (new DOMDocument)->loadXML('<r/><r/>', LIBXML_NOERROR));
attempt(fn() => simplexml_load_string(''));
attempt(fn() => (new DOMDocument)->loadXML('<p:r/>'));
attempt(fn() => (new DOMDocument)->loadXML('<r xmlns="relative"/>'));
attempt(fn() => simplexml_load_file('/nowhere/file.xml'));
var_dump(libxml_use_internal_errors(true));
attempt(fn() => new SimpleXMLElement('<r/><r/>'));
document('<r size="big"/>')->schemaValidate("$folder/main.xsd");
foreach (libxml_get_errors() as $error) echo "$error->level $error->code $error->line $error->message";
attempt(fn() => libxml_get_last_error()->code);
libxml_clear_errors();
attempt(fn() => [libxml_get_errors(), libxml_get_last_error()]);

array_map(unlink(...), glob("$folder/*"));
rmdir($folder);
