<?php
function show_filtered(string $text, int $filter, array|int $options = 0): void {
    echo json_encode($text), ' => ', var_export(filter_var($text, $filter, $options), true), "\n";
}

show_filtered(' -42 ', FILTER_VALIDATE_INT);
show_filtered('042', FILTER_VALIDATE_INT);
show_filtered('0x1F', FILTER_VALIDATE_INT, FILTER_FLAG_ALLOW_HEX);
show_filtered('9223372036854775808', FILTER_VALIDATE_INT);
show_filtered('11', FILTER_VALIDATE_INT, ['options' => ['max_range' => 10, 'default' => 5]]);
show_filtered('1,234.5e1', FILTER_VALIDATE_FLOAT, FILTER_FLAG_ALLOW_THOUSAND);
show_filtered('1,23', FILTER_VALIDATE_FLOAT, ['options' => ['decimal' => ',']]);
show_filtered('Off', FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE);
show_filtered('maybe', FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE);
show_filtered('a."b@c"@example.org', FILTER_VALIDATE_EMAIL);
show_filtered('a..b@example.org', FILTER_VALIDATE_EMAIL);
show_filtered('é@example.org', FILTER_VALIDATE_EMAIL, FILTER_FLAG_EMAIL_UNICODE);
show_filtered('https://user@[::1]:80/?q', FILTER_VALIDATE_URL, FILTER_FLAG_QUERY_REQUIRED);
show_filtered('http://under_score.org', FILTER_VALIDATE_URL);
show_filtered('-a.org', FILTER_VALIDATE_DOMAIN, FILTER_FLAG_HOSTNAME);
show_filtered('172.31.0.1', FILTER_VALIDATE_IP, FILTER_FLAG_NO_PRIV_RANGE);
show_filtered('2001:db8::1', FILTER_VALIDATE_IP, FILTER_FLAG_IPV6);
show_filtered('0123.4567.89ab', FILTER_VALIDATE_MAC);
show_filtered('abc', FILTER_VALIDATE_REGEXP, ['options' => ['regexp' => '/^a/']]);
show_filtered('<é> & "x"', FILTER_SANITIZE_FULL_SPECIAL_CHARS);
show_filtered('<é> & "x"', FILTER_SANITIZE_SPECIAL_CHARS, FILTER_FLAG_STRIP_HIGH);
show_filtered('$-1,000.50', FILTER_SANITIZE_NUMBER_FLOAT, FILTER_FLAG_ALLOW_FRACTION);

echo json_encode(filter_var_array(['a' => '1', 'b' => ['x', ['y']], 'c' => '2', 'd' => [3]], [
    'a' => FILTER_VALIDATE_INT,
    'b' => ['filter' => FILTER_CALLBACK, 'options' => strtoupper(...)],
    'c' => ['filter' => FILTER_VALIDATE_INT, 'flags' => FILTER_FORCE_ARRAY],
    'd' => FILTER_VALIDATE_INT,
    'missing' => FILTER_DEFAULT,
])), "\n";
foreach (['x', [], new stdClass] as $value) {
    try {
        filter_var($value, FILTER_VALIDATE_INT, FILTER_THROW_ON_FAILURE);
    } catch (Filter\FilterException $error) {
        echo $error->getMessage(), "\n";
    }
}
