<?php
// Options: -d calls.verbose=1 -d calls.greeting=hi
$last = new class { function __destruct() { echo "destructor\n"; } };
register_shutdown_function(fn () => print "shutdown function\n");
$tickets = [ticket('first'), ticket('second')];
$cycle = new Counter(1);
$cycle->hold($cycle);

echo CALLS_ANSWER, ' ', CALLS_HALF, ' ', Probe\NAME, "\n";
echo json_encode([extension_loaded('CALLS'), phpversion('calls'), in_array('calls', get_loaded_extensions()), function_exists('map')]), "\n";
settings();
echo json_encode([ini_set('calls.limit', '5'), ini_set('calls.limit', '-1'), ini_set('calls.greeting', 'no'), ini_get('calls.limit')]), "\n";
settings();
ini_restore('calls.limit');
settings();
