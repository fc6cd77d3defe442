#pragma once

namespace calf {

class Library;

// php_strip_whitespace().
void add_stripping_function(Library& library);

} // namespace calf
