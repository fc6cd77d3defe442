<?php
function show(...$values) { echo json_encode(array_map(fn($value) => is_string($value) ? bin2hex($value) : $value, $values)), "\n"; }

$key = str_repeat('k', 32);
foreach (['aes-256-cbc', 'aes-128-ctr', 'aes-256-gcm', 'aes-128-ccm', 'chacha20-poly1305'] as $cipher) {
    $iv = str_repeat('v', openssl_cipher_iv_length($cipher));
    $secret = openssl_encrypt('a message of some length', $cipher, $key, OPENSSL_RAW_DATA, $iv, $tag, 'header');
    show(openssl_cipher_key_length($cipher), $secret, $tag, openssl_decrypt($secret, $cipher, $key, OPENSSL_RAW_DATA, $iv, $tag, 'header'));
    if ($tag) show(openssl_decrypt($secret, $cipher, $key, OPENSSL_RAW_DATA, $iv, $tag, 'forged'));
}
echo $text = openssl_encrypt('hello', 'aes-128-cbc', 'short key', iv: 'short'), "\n";
show(openssl_decrypt($text, 'aes-128-cbc', 'wrong key', iv: str_pad('short', 16, "\0")));
show(openssl_encrypt('a', 'aes-128-ecb', 'k', OPENSSL_ZERO_PADDING), openssl_encrypt('a', 'aes-256-gcm', 'k', iv: 'iv'));
show(openssl_encrypt('a', 'none', 'k'), openssl_digest('a', 'none'));
show(openssl_digest('a', 'sha256', true), openssl_pbkdf2('password', 'salt', 12, 10, 'sha256'), strlen(openssl_random_pseudo_bytes(9, $strong)), $strong);
show(in_array('aes-256-gcm', openssl_get_cipher_methods()), in_array('sha512', openssl_get_md_methods()));
