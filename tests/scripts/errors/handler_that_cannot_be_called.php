<?php
class Guard {
    function install() {
        set_error_handler([$this, 'handle']);
        echo $inside;
    }
    private function handle($level, $message) { echo "$message\n"; }
}
(new Guard)->install();
echo $outside;
