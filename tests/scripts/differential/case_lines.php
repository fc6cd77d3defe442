<?php
// The line on which an undefined subject is reported depends on whether a case was folded.
switch ($undefined) {
    case 1:
    case 7 * 1:
    case true ? 'a' : 'b':
    case 2 + 2:
}
echo match ($undefined) {
    1 + 1 => 'a',
    true ? 'a' : 'b' => 'b',
    1.5 * 2 => 'c',
    3 + 3 => 'd',
    default => "none\n",
};

// The constant parts of the first case that is no constant are folded too.
switch (1) {
    case 2:
    case $undefined[1 >> 2]:
    case $undefined + true:
}
switch (true) {
    case $undefined === false:
    case $undefined === false:
}
