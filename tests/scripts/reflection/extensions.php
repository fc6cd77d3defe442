<?php
$json = new ReflectionExtension('JSON');
var_dump($json->name, $json->getConstants()['JSON_HEX_TAG'], isset($json->getFunctions()['json_encode']));
var_dump(new ReflectionExtension('pcre')->getINIEntries()['pcre.jit']);
try { new ReflectionZendExtension('none'); } catch (ReflectionException $e) { echo $e->getMessage(), "\n"; }

#[Deprecated]
const OLD = [1];
foreach (['OLD', 'JSON_HEX_TAG'] as $name) {
    $constant = new ReflectionConstant($name);
    echo $constant, json_encode([$constant->getExtensionName(), $constant->getFileName() === __FILE__]), "\n";
}
