<?php
// Code that asks for a trace's arguments finds them whole.
function inner(array $list) { $list[] = 4; echo json_encode(debug_backtrace()[1]['args']), "\n"; return $list; }
function outer(array $list) { return inner($list); }
function counted(array $list) { $result = array_merge($list, [1]); return func_get_args(); }
for ($i = 0; $i < 3; $i++) echo json_encode([outer(range(1, 3)), counted(range(1, 2))]), "\n";
