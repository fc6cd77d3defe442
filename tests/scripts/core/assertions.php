<?php
try {
    assert(1 > 2);
} catch (AssertionError $error) {
    echo $error->getMessage(), "\n";
}
ini_set('assert.exception', '0');
assert_options(ASSERT_CALLBACK, fn($file, $line, $code, $description) => print "line $line: $description\n");
var_dump(assert(false, 'described'));
ini_set('zend.assertions', '0');
var_dump(assert(print 'not evaluated'));
ini_set('zend.assertions', '1');
ini_set('assert.bail', '1');
assert(null);
echo "not reached\n";
