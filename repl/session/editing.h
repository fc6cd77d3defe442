#pragma once

#include "repl/session/commands.h"

// The commands that go back to earlier code.
namespace calf {

void show_history(Command::Call& call);
// Opens the user's editor on an entry, and runs what is saved. For code from a file, it opens that file.
void edit(Command::Call& call);

} // namespace calf
