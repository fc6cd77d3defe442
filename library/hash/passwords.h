#pragma once

namespace calf {

class Library;

// crypt() and the password functions.
void add_password_builtins(Library& library);

} // namespace calf
