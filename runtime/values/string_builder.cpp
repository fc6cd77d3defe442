#include "runtime/values/string_builder.h"

namespace calf {

void StringBuilder::grow_by(std::string_view piece) {
    text_->set_size(size());
    String::append(text_, piece);
    resume();
}

void StringBuilder::append_repeated(char byte, size_t count) {
    if (count <= room()) {
        std::memset(std::exchange(next_, next_ + count), byte, count);
        return;
    }
    StringRef run = String::uninitialized(count);
    std::memset(run->mutable_data(), byte, count);
    grow_by(*run);
}

} // namespace calf
