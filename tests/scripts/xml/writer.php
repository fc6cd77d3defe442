<?php
require __DIR__ . '/attempt.inc';

$writer = new XMLWriter;
attempt(fn() => $writer->text('early'));
$writer->openMemory();
$writer->setIndent(true);
$writer->setIndentString('  ');
$writer->startDocument('1.0', 'UTF-8');
$writer->writeDtd('report', null, 'report.dtd');
$writer->startElement('report');
$writer->writeAttribute('title', 'é "<&>"');
$writer->writeAttributeNs('x', 'kind', 'urn:x', 'k');
$writer->writeElement('empty');
$writer->writeElement('blank', '');
$writer->writeElementNs('y', 'row', 'urn:y', '1 < 2');
$writer->writeComment('note');
$writer->startElement('raw');
$writer->writeCdata('a & b');
$writer->writeRaw('<b/>');
$writer->fullEndElement();
$writer->writePi('run', 'now');
echo $writer->outputMemory(false) === $writer->flush() ? "same\n" : "different\n";
$writer->endDocument();
echo $writer->outputMemory();
attempt(fn() => $writer->endElement());
attempt(fn() => $writer->startElement('1 2'));

$plain = xmlwriter_open_memory();
xmlwriter_start_element($plain, 'a');
xmlwriter_write_attribute($plain, 'b', 'c');
xmlwriter_text($plain, "é & \"d\"");
attempt(fn() => xmlwriter_write_element($plain, '<', ''));
xmlwriter_end_element($plain);
echo xmlwriter_output_memory($plain), "\n";

$stream = fopen('php://memory', 'w+');
$streaming = XMLWriter::toStream($stream);
$streaming->writeElement('a', 'b');
attempt(fn() => [$streaming->flush(), stream_get_contents($stream, offset: 0)]);
$output = XMLWriter::toUri('php://output');
$output->writeElement('last', 'word');
$output = null;
