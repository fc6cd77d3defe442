#pragma once

namespace calf::zend {

// Frees what emalloc() has given and efree() has not taken back, as PHP does when a request ends.
void free_all_blocks() noexcept;

// As efree(), for the text of a zval that no longer points at it.
void free_text(char* bytes);

} // namespace calf::zend
