<?php
$name = 'calf';
$row = ['key' => 'value', 7 => 'seven', -1 => 'minus', '07' => 'padded'];
$index = 7;
$object = (object) ['field' => 'inside', 'next' => (object) ['field' => 'deeper']];

echo "$name, {$name}s, $row[key], $row[7], $row[-1], $row[07], $row[$index]\n";
echo "$object->field, $object->field->more, {$object->next->field}, $object?->field\n";
echo "\x41\101\u{41} \$name \{ \q\n", 'single \' \\ \n $name', "\n";

echo <<<TEXT
    First $name
      indented {$row['key']}

    TEXTUAL is not the end
    TEXT, "\n";
echo <<<'RAW'
  $name\n
  RAW . "\n";

var_dump(0x1F, 0b101, 0o17, 017, 1_000, 1.5e3, .5, 9223372036854775808);
