<?php
require __DIR__ . '/attempt.inc';

function logging(XMLParser $parser): XMLParser {
    $log = fn($event) => fn($parser, ...$values) => print $event . json_encode($values, JSON_UNESCAPED_SLASHES) . "\n";
    xml_set_element_handler($parser, $log('start'), $log('end'));
    xml_set_character_data_handler($parser, $log('text'));
    xml_set_processing_instruction_handler($parser, $log('instruction'));
    xml_set_start_namespace_decl_handler($parser, $log('namespace'));
    xml_set_external_entity_ref_handler($parser, $log('external'));
    return $parser;
}

const TEXT = '<a xmlns:p="urn:p" k="1 &amp; 2"><?do it?><p:b p:c="d">x</p:b><![CDATA[<y>]]><e/></a>';
attempt(fn() => xml_parse(logging(xml_parser_create()), TEXT, true));
$parser = logging(xml_parser_create_ns(separator: '|'));
xml_parser_set_option($parser, XML_OPTION_CASE_FOLDING, false);
foreach (str_split(TEXT, 16) as $piece) xml_parse($parser, $piece);
attempt(fn() => xml_parse($parser, '', true));
attempt(fn() => xml_parse(logging(xml_parser_create()), '<!DOCTYPE a [<!ENTITY i "inner"><!ENTITY o SYSTEM "o.xml">]><a>&i;&o;</a>', true));

$parser = xml_parser_create();
xml_parser_set_option($parser, XML_OPTION_SKIP_WHITE, true);
xml_parse_into_struct($parser, "<l n='1'>\n <i>a &lt; b</i> tail <i/></l>", $values, $index);
attempt(fn() => [$values, $index]);

$parser = xml_parser_create();
attempt(fn() => [xml_parse($parser, "<a>\n<b></a>", true), $code = xml_get_error_code($parser), xml_error_string($code),
    xml_get_current_line_number($parser)]);
attempt(fn() => xml_parser_set_option($parser, 99, 1));
attempt(fn() => xml_parser_get_option($parser, XML_OPTION_TARGET_ENCODING));

$parser = xml_parser_create();
xml_set_element_handler($parser, fn($parser, $name) => $name == 'B' ? xml_parse($parser, 'x') : print "$name\n", null);
attempt(fn() => xml_parse($parser, '<a><b/><c/></a>', true));
