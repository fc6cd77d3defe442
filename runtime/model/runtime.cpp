#include "runtime/model/runtime.h"

namespace calf {

const String& Runtime::intern(std::string_view text) {
    if (text.size() <= 1) return *String::make(text); // The engine keeps these anyway.
    const uint32_t hash = String::hash_of(text);
    const auto known = interned_index_.find(hash, [&](uint32_t at) { return interned_[at]->view() == text; });
    if (known) return *interned_[*known];
    interned_.push_back(String::make(text));
    interned_index_.add(hash, interned_.size() - 1);
    return *interned_.back();
}

} // namespace calf
