<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

$text = str_repeat("0123456789\xe9", 30);
foreach (['crc32', 'crc32c', 'joaat', 'murmur3a', 'murmur3c', 'murmur3f'] as $algorithm) {
    $context = hash_init($algorithm, options: ['seed' => 42]);
    array_map(fn($piece) => hash_update($context, $piece), str_split($text, 7));
    attempt(fn() => [hash($algorithm, ''), hash($algorithm, $text), hash_final($context)]);
}
foreach (['md4', 'md5', 'sha1', 'sha256', 'sha384', 'sha512/256', 'ripemd160', 'adler32', 'crc32', 'crc32c', 'fnv164', 'joaat'] as $algorithm) {
    $context = hash_init($algorithm);
    hash_update($context, 'abc');
    echo md5(serialize($context)), ' ';
    hash_update($context, $text);
    attempt(fn() => hash_final(unserialize(serialize($context))) === hash($algorithm, "abc$text"));
}
attempt(fn() => bin2hex(hash_hkdf('sha1', 'key', 45, 'info', 'salt')));
attempt(fn() => hash_hkdf('sha1', 'key', 5101));

$hash = password_hash('secret', PASSWORD_DEFAULT, ['cost' => 4]);
attempt(fn() => [password_verify('secret', $hash), password_verify('other', $hash), password_get_info($hash), password_needs_rehash($hash, null)]);
$hash = password_hash('secret', PASSWORD_ARGON2ID, ['memory_cost' => 64, 'time_cost' => 1]);
attempt(fn() => [password_verify('secret', $hash), password_verify('other', $hash), password_get_info($hash)]);
foreach (['ab', '_J9..salt', '$1$salt$', '$5$rounds=1000$salt$', '$2y$04$abcdefghijklmnopqrstuu', '$2y$04$short', '*0', '', '$y$j9T$salt'] as $salt) {
    attempt(fn() => crypt('secret', $salt));
}
