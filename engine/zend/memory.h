#pragma once

namespace calf::zend {

// Frees what emalloc() has given and efree() has not taken back, as PHP does when a request ends.
void free_all_blocks() noexcept;

} // namespace calf::zend
