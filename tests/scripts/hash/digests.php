<?php

require __DIR__ . '/../strings/show.inc';

foreach (['md5', 'sha1', 'SHA256', 'sha512', 'sha3-224', 'adler32', 'crc32b', 'fnv132', 'fnv1a32', 'fnv1a64'] as $name) {
    show($name, hash($name, 'calf'));
}
foreach (['xxh32', 'xxh64', 'xxh3', 'xxh128'] as $name) {
    show($name, hash($name, 'calf'), hash($name, 'calf', options: ['seed' => 42]));
}
show(crc32('calf'), md5(''), strlen(sha1('', true)), hash('xxh3', 'calf', options: ['secret' => str_repeat('s', 140)]));
show(hash_hmac('sha256', 'calf', 'key'), hash_hmac('md5', 'calf', str_repeat('long key', 20)));
show(hash_pbkdf2('sha1', 'password', 'salt', 2, 45), hash_equals('a', 'a'), hash_equals('a', 'ab'));
show(in_array('xxh3', hash_algos()), in_array('xxh3', hash_hmac_algos()));
refused(fn() => hash('nope', ''), fn() => hash_hmac('crc32b', '', ''), fn() => hash_equals(1, '1'));

foreach (['sha256', 'crc32b', 'xxh3'] as $name) {
    $context = hash_init($name, options: ['seed' => 3]);
    hash_update($context, 'ca');
    $copy = hash_copy($context);
    hash_update($context, 'lf');
    show(hash_final($context), hash_final($copy));
    show(hash_file($name, __FILE__) === hash($name, file_get_contents(__FILE__)));
}
show(hash_final(hash_init('md5', HASH_HMAC, 'key')), md5_file(__FILE__) === hash_file('md5', __FILE__));
refused(fn() => hash_update($context, ''), fn() => hash_init('md5', HASH_HMAC), fn() => new HashContext());
