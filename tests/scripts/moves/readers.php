<?php
// A variable that something still reads is not moved.
function push(array $list, $value): array { $list[] = $value; return $list; }
function pushAndFail(array $list) { $list[] = 'lost'; throw new Exception(); }
function show($value) { echo json_encode($value), "\n"; }

function byCatch() {
    $list = range(1, 2);
    try { $list = pushAndFail($list); } catch (Exception) { show($list); }
}
function afterCatch() {
    $list = range(1, 2);
    try { $list = pushAndFail($list); } catch (Exception) {}
    show($list);
}
function byFinally() {
    $list = range(1, 2);
    try { return push($list, 3); } finally { show($list); }
}
function byLaterCatchClause() {
    $e = range(1, 2);
    try { pushAndFail($e); } catch (TypeError $e) { show('wrong clause'); } catch (Exception) { show($e); }
}
function byNextRound() {
    $list = range(1, 2);
    for ($round = 0; $round < 2; $round++) show(push($list, $round));
}
function byLaterOperand() {
    $list = range(1, 2);
    show(push($list, $list));
    $other = range(1, 2);
    show($other + push($other, 3));
}
function byReference() {
    $list = range(1, 2);
    $alias = &$list;
    push($list, 3);
    show($alias);
}
function byClosure() {
    $list = range(1, 2);
    push($list, 3);
    show((fn() => $list)());
}
function byName() {
    $list = range(1, 2);
    push($list, 3);
    show(compact('list'));
}
function byDroppedGenerator() {
    $list = range(1, 2);
    try { $list = yield push($list, 3); } finally { show($list); }
}

byCatch();
afterCatch();
byFinally();
byLaterCatchClause();
byNextRound();
byLaterOperand();
byReference();
byClosure();
byName();
byDroppedGenerator()->current();
