#include "library/pcre/workspace.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "runtime/model/runtime.h"

namespace calf::regex {

Workspace::Workspace()
    : allocator_(pcre2_general_context_create(
          allocate, [](void* block, void* /*self*/) { std::free(block); }, this)),
      context_(pcre2_match_context_create(allocator_.get())) {
    pcre2_set_match_limit(context(), step_limit_);
}

// A fatal error cannot be raised inside PCRE2, so match() asks for the memory and starts again.
void* Workspace::allocate(size_t size, void* self) {
    auto& workspace = *static_cast<Workspace*>(self);
    if (size <= workspace.largest_block_) return std::malloc(size);
    workspace.refused_block_ = size;
    return nullptr;
}

int Workspace::match(const pcre2_code& code, std::string_view subject, size_t start, uint32_t options) {
    pcre2_set_depth_limit(context(), static_cast<uint32_t>(runtime().settings.pcre_recursion_limit));
    while (true) {
        const int outcome =
            pcre2_match(&code, code_units(subject), subject.size(), start, options, match_data(), context());
        const size_t wanted = std::exchange(refused_block_, 0);
        if (wanted == 0) return outcome;
        // PCRE2 doubles its one large block, so all the attempts together take twice the time of the last.
        charge_ = {};
        charge_ = HeapCharge(wanted);
        largest_block_ = wanted;
    }
}

void Workspace::make_room_for(uint32_t group_count) {
    constexpr uint32_t kLeastRoom = 32;
    if (match_data_ && group_count <= pcre2_get_ovector_count(match_data())) return;
    replace_match_data(std::max(group_count, kLeastRoom));
}

void Workspace::make_jit_stack() {
    constexpr size_t kFirstSize = size_t{32} << 10;
    constexpr size_t kLargestSize = size_t{192} << 10;
    if (jit_stack_) return;
    jit_stack_.reset(pcre2_jit_stack_create(kFirstSize, kLargestSize, nullptr));
    pcre2_jit_stack_assign(context(), nullptr, jit_stack_.get());
}

void Workspace::replace_match_data(uint32_t group_count) {
    match_data_.reset(pcre2_match_data_create(group_count, allocator_.get()));
    offsets_ = pcre2_get_ovector_pointer(match_data());
}

// PCRE2 keeps the block in the match data.
void Workspace::drop_counted_memory() noexcept {
    replace_match_data(pcre2_get_ovector_count(match_data()));
    largest_block_ = kLargestUncountedBlock;
    charge_ = {};
}

} // namespace calf::regex
