<?php
function fails_on_line(Closure $code) {
    try {
        $code();
    } catch (Error $e) {
        echo $e->getLine(), "\n";
    }
}

// A store is on the line of its last key or name.
fails_on_line(function () {
    $list[function () {
    }] =
        1;
});
fails_on_line(function ($number = 1) {
    $number
        ->name =
        1;
});

// call_user_func() calls on the line of its last argument.
call_user_func(
    function () { echo debug_backtrace()[0]['line'], "\n"; },
    1
);

// The variable of a plain return is read once the try is left.
function returns_undefined() {
    try {
        return $undefined;
    } catch (Error) {
        echo "caught inside\n";
    }
}
set_error_handler(fn () => throw new Error());
fails_on_line(returns_undefined(...));
