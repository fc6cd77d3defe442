<?php
function leave(string $how) {
    foreach ([1, 2] as $outer) {
        try {
            switch ($outer . '') {
                default:
                    try {
                        if ($how === 'break') break 2;
                        if ($how === 'continue') continue 2;
                        if ($how === 'goto') goto done;
                        return $how;
                    } finally {
                        echo 'inner ';
                        $how .= '';
                    }
            }
        } finally {
            echo 'outer ';
        }
    }
    echo 'after ';
    done:
    return 'end';
}

foreach (['break', 'continue', 'goto', 'return'] as $how) {
    echo leave($how), "\n";
}

function overridden() {
    try {
        throw new Exception();
    } finally {
        return 'the finally block wins';
    }
}
echo overridden(), "\n";

goto inside;
try {
    echo "skipped\n";
    inside:
    throw new Exception('entered by goto');
} catch (Exception $e) {
    echo $e->getMessage(), "\n";
}
