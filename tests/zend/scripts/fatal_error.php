<?php
// A fatal error leaves the C code where it is, and what that held is freed all the same.
register_shutdown_function(function () {
    echo "shutdown\n";
    allocate(PHP_INT_MAX);
});
$ticket = ticket('open');
$counter = new Counter(3);
map(fn ($item) => complain(E_ERROR, [$item]), [new stdClass]);
echo "not reached\n";
