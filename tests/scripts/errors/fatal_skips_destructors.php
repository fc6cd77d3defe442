<?php
class Noisy {
    function __construct(public string $name) {}
    function __destruct() { echo "destruct $this->name\n"; }
}
$before = new Noisy('before');
register_shutdown_function(function () {
    echo error_get_last()['message'], "\n";
    new Noisy('after');
});
trigger_error('stop', E_USER_ERROR);
