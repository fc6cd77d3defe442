#pragma once

namespace calf::api {

// How far down the caller's stack PHP code may nest, for Runtime::native_stack_limit.
const char* find_native_stack_limit();

} // namespace calf::api
