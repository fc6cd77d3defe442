#pragma once

namespace calf {

class Library;

// token_get_all(), token_name() and the T_* constants. They live here because they need the frontend.
void add_tokenizer_builtins(Library& library);

} // namespace calf
