<?php

$map = new WeakMap;
$first = new stdClass;
$second = new stdClass;
$map[$first] = [$first, $second];
$map[$second] = (object) ['key' => $second];
$watcher = WeakReference::create($second);

unset($second);
gc_collect_cycles();
var_dump(count($map), $watcher->get() !== null);

unset($first);
gc_collect_cycles();
var_dump(count($map), $watcher);

// A living key does not keep a map alive.
$key = new stdClass;
$map[$key] = $map;
$watcher = WeakReference::create($map);
unset($map);
gc_collect_cycles();
var_dump($watcher->get());
