<?php

require __DIR__ . '/../strings/show.inc';

foreach (['md2', 'sha1', 'sha3-224', 'sha512'] as $name) {
    show(hash_pbkdf2($name, 'password', '', 1), hash_pbkdf2($name, '', 'salt', 3, 261));
    show(bin2hex(hash_pbkdf2($name, 'password', 'salt', 5, 3, true)));
}
show(md5_file(__DIR__), sha1_file(__DIR__), hash_file('md5', __DIR__));
