#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/string.h"
#include "runtime/values/text_facts.h"

// How long strings share bytes. Only the files of this room need to know.
//
//     block:  [ header | room | bytes of one view           | room | trailer ] ─▶ StringBuffer
//                               [ bytes of another ]
//
// A view holds a count on its block. Bytes that some string sees never change, but the room outside them is
// free for whoever ends next to it. A block counts as a string too, while anything but views holds it.
namespace calf {

// How far a view reaches towards one end of its block. The claims on an end form a ring in order of reach,
// so the used part shrinks in O(1) as views die.
class Claim {
public:
    Claim() = default;
    Claim(const Claim&) = delete;
    ~Claim() { leave(); }

    // Of the claim that heads a ring.
    size_t furthest_reach() const { return inner_->reach_; }
    // Claims at least `reach`, in place of what was claimed before.
    void stake(Claim& ring, size_t reach);

private:
    void leave() {
        inner_->outer_ = outer_;
        outer_->inner_ = inner_;
    }

    Claim* inner_ = this;
    Claim* outer_ = this;
    uint32_t reach_ = 0;
};

// What a view or a long block remembers about its bytes.
struct StringNotes {
    static bool are_kept_by(const String& text) { return !text.is_bare(); }
    // May allocate.
    static StringNotes& of(const String& text);
    // Null if there are none yet.
    static StringNotes* find(const String& text);

    TextFacts facts;
    StringRef terminated_copy;
};

// What a long block needs once it has notes or views.
struct StringBuffer {
    StringNotes notes;
    Claim heads; // Measured back from the end of the block's room.
    Claim tails; // Measured from its start.
    uint32_t view_count = 0;
};

// How the text in a block has grown so far, which decides the room that its next block gets.
struct GrowthHistory {
    uint8_t moves = 0; // To a larger block.
    bool at_head = false;
    bool at_tail = false;
    bool is_outgrown = false; // Text has moved on from this block before.
};

struct BlockTrailer {
    static BlockTrailer& of(const String& block) {
        return *reinterpret_cast<BlockTrailer*>(const_cast<String&>(block).bytes() + block.capacity_ + 1);
    }
    static StringBuffer& buffer_of(const String& block);
    void attach_to(String& block) const {
        block.flags |= String::kHasTrailer;
        of(block) = *this;
    }

    StringBuffer* buffer = nullptr; // Owned.
    GrowthHistory history;
};

class StringView : public StringHeaderOfView {
public:
    // `text` lies in the room of `block`, which has a trailer.
    static StringRef make(const String& block, std::string_view text, const TextFacts& facts);
    // The block that holds the bytes of any string.
    static const String& block_of(const String& text) {
        return text.is_view() ? *static_cast<const StringView&>(text).block_ : text;
    }

    // Only if this view is unshared, and has the free room after it.
    void grow(std::string_view text);
    void free() noexcept;

    StringNotes notes;

private:
    StringView(const String& block, StringBuffer& buffer, std::string_view text);
    ~StringView() { --buffer_.view_count; }

    size_t offset() const { return start - block_->data(); }

    StringRef block_; // Outlives the claims, which are in its buffer's rings.
    StringBuffer& buffer_;
    Claim head_;
    Claim tail_;
};

} // namespace calf
