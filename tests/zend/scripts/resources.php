<?php
$ticket = ticket('a');
$copy = [$ticket];
echo get_resource_type($ticket), ' ', ticket_name($ticket), "\n";
unset($ticket);
echo "a copy is left\n";
unset($copy);

$ticket = ticket('b');
var_dump(ticket_delete($ticket), ticket_delete($ticket), is_resource($ticket), get_resource_type($ticket));
echo str_replace((int) $ticket, 'N', (@ticket_name($ticket) ?: '') . error_get_last()['message']), "\n";
ticket_name(STDIN);
ticket_name('text');

$id = ticket_hold(ticket('c'));
echo ticket_name(ticket_again($id)), " is held by the extension\n";
ticket_delete($id);
echo json_encode(append([], STDIN)[0] === STDIN), "\n";
