#include "runtime/values/string_view.h"

#include <algorithm>
#include <new>

#include "runtime/values/copy_observer.h"
#include "runtime/values/utf8_index.h"

namespace calf {
namespace {

TextFacts known_facts_of_part(const String& whole, std::string_view part) {
    return StringNotes::find(whole) != nullptr ? Utf8Index(whole).facts_of_part(part) : TextFacts();
}

} // namespace

void Claim::stake(Claim& ring, size_t reach) {
    // Claiming too much is safe, and keeps this O(1) among many views.
    constexpr int kLongestSearch = 8;
    leave();
    outer_ = &ring;
    for (int steps = 0; steps < kLongestSearch && outer_->inner_->reach_ > reach; ++steps) {
        outer_ = outer_->inner_;
    }
    inner_ = outer_->inner_;
    reach_ = std::max(static_cast<uint32_t>(reach), inner_->reach_);
    inner_->outer_ = outer_->inner_ = this;
}

StringNotes& StringNotes::of(const String& text) {
    return text.is_view() ? *find(text) : BlockTrailer::buffer_of(text).notes;
}

StringNotes* StringNotes::find(const String& text) {
    if (text.is_view()) return &static_cast<StringView&>(const_cast<String&>(text)).notes;
    StringBuffer* buffer = text.is_bare() ? nullptr : BlockTrailer::of(text).buffer;
    return buffer != nullptr ? &buffer->notes : nullptr;
}

StringBuffer& BlockTrailer::buffer_of(const String& block) {
    StringBuffer*& buffer = of(block).buffer;
    if (buffer == nullptr) buffer = new (heap().allocate(sizeof(StringBuffer))) StringBuffer;
    return *buffer;
}

StringView::StringView(const String& block, StringBuffer& buffer, std::string_view text)
    : StringHeaderOfView(text), block_(block), buffer_(buffer) {
    ++buffer.view_count;
    head_.stake(buffer.heads, block.capacity() - offset());
    tail_.stake(buffer.tails, offset() + size());
}

StringRef StringView::make(const String& block, std::string_view text, const TextFacts& facts) {
    StringBuffer& buffer = BlockTrailer::buffer_of(block);
    auto* view = new (heap().allocate(sizeof(StringView))) StringView(block, buffer, text);
    view->notes.facts = facts;
    return StringRef::adopt(view);
}

void StringView::grow(std::string_view text) {
    write_text(const_cast<char*>(start) + size_, text);
    size_ += static_cast<uint32_t>(text.size());
    hash_ = 0;
    tail_.stake(buffer_.tails, offset() + size_);
}

void StringView::free() noexcept {
    this->~StringView();
    heap().free(this, sizeof(StringView));
}

bool String::is_only_view() const {
    return !StringView::block_of(*this).is_shared();
}

// A view keeps its whole block alive. Spare room counts for half, or a block that has just doubled could not
// lose a byte without a copy.
bool String::is_most_of_block(size_t size) const {
    if (size < core().deferral.shortest_string || !can_share_bytes()) return false;
    const String& block = StringView::block_of(*this);
    return 2 * size >= std::max({size_, block.size_, block.capacity_ / 2});
}

StringRef String::slice_as_view(std::string_view part) const {
    return StringView::make(StringView::block_of(*this), part, known_facts_of_part(*this, part));
}

StringRef String::cut(StringRef whole, std::string_view part) {
    const bool keeps_start = part.data() == whole->data();
    const bool is_reusable = !whole->is_shared() && !whole->is_view() && part.size() < whole->size() &&
                             part.size() > 1 && part.size() >= whole->capacity() / 4;
    if (!is_reusable || (!keeps_start && whole->suits_view(part.size()))) {
        const bool is_long_copy = part.size() >= core().deferral.shortest_string &&
                                  part.size() < whole->size() && !whole->suits_view(part.size());
        if (is_long_copy) note_rebuild(*whole, part.size());
        return whole->slice(part);
    }

    if (StringNotes* notes = StringNotes::find(*whole)) *notes = {known_facts_of_part(*whole, part), nullptr};
    if (!keeps_start) {
        if (whole->is_long()) note_shift(*whole, part.size());
        std::memmove(whole->bytes(), part.data(), part.size());
    }
    whole->end_block_at(part.size());
    return whole;
}

const String& String::terminate() const {
    const StringBuffer* buffer = is_view() ? nullptr : BlockTrailer::of(*this).buffer;
    if (is_view() || (buffer != nullptr && buffer->tails.furthest_reach() > size_)) {
        StringRef& copy = StringNotes::of(*this).terminated_copy;
        // Appending does not stop to drop it.
        if (!copy || copy->size() != size_) copy = concat(*this, {});
        return copy->terminated();
    }
    flags |= kKeepsNul;
    const_cast<String*>(this)->bytes()[size_] = '\0'; // A view that has died may have been here.
    return *this;
}

void String::forget_notes() {
    if (StringNotes* notes = StringNotes::find(*this)) *notes = {};
}

void String::free_with_notes() noexcept {
    if (is_view()) return static_cast<StringView*>(this)->free();
    if (StringBuffer* buffer = BlockTrailer::of(*this).buffer) {
        buffer->~StringBuffer();
        heap().free(buffer, sizeof(StringBuffer));
    }
    heap().free(this, block_size(capacity_) + sizeof(BlockTrailer));
}

} // namespace calf
