<?php
function attempt(callable $action) {
    try {
        echo json_encode($action(), JSON_INVALID_UTF8_SUBSTITUTE), "\n";
    } catch (Throwable $error) {
        echo $error::class, ": ", $error->getMessage(), "\n";
    }
}

ob_start();
attempt(fn() => [headers_sent(), http_response_code(), header('Location: /'), http_response_code(), headers_list()]);
attempt(fn() => [http_response_code(404), header('HTTP/1.1 418 Teapot'), http_response_code(), setcookie('a', 'b c')]);
attempt(fn() => [header("A: b\nC: d"), header_remove('A: b')]);
attempt(fn() => setcookie('a=b'));
attempt(fn() => setrawcookie('a', 'b c'));
attempt(fn() => setcookie('a', 'b', ['colour' => 1]));
attempt(fn() => setcookie('a', 'b', 0, '/;'));
ob_end_flush();
attempt(fn() => [headers_sent($file, $line), $line, header('A: b'), setcookie('a'), http_response_code(200)]);

attempt(fn() => [ip2long('10.0.0.255'), ip2long('1.2.3'), long2ip(-2), inet_ntop(inet_pton('0:0::1')), inet_ntop('abc'), inet_pton('x')]);
attempt(fn() => [ignore_user_abort(true), ignore_user_abort(), connection_status(), time_nanosleep(0, 1), time_sleep_until(1)]);
attempt(fn() => [array_keys(getrusage()), array_keys(gettimeofday()), php_uname('n') === gethostname(), getmyinode() === fileinode(__FILE__)]);
ini_set('pcre.backtrack_limit', 5);
attempt(fn() => [ini_get_all('pcre'), ini_get_all('pcre', false), ini_get_all('none'), get_cfg_var('pcre.backtrack_limit')]);
echo md5(php_strip_whitespace(__FILE__)) /* gone */ , <<<TEXT
  !
  TEXT  , "\n";
