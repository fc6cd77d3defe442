#pragma once

namespace calf {

class Library;

namespace regex {

// preg_replace() and its relatives.
void add_replacing_builtins(Library& library);

} // namespace regex
} // namespace calf
