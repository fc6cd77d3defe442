<?php
var_dump(putenv('CALF_TEST=a=b'), getenv('CALF_TEST'), getenv()['CALF_TEST']);
var_dump(putenv('CALF_TEST'), getenv('CALF_TEST'));
try { putenv('=x'); } catch (ValueError $e) { echo $e->getMessage(), "\n"; }
try { usleep(-1); } catch (ValueError $e) { echo $e->getMessage(), "\n"; }

$log = tempnam(sys_get_temp_dir(), 'calf');
var_dump(error_log('first', 3, $log), error_log(' second', 3, $log), file_get_contents($log), unlink($log));
