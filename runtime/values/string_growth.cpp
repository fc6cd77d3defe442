// Adding to either end of a string that cannot simply take the bytes in place.

#include <algorithm>
#include <array>
#include <utility>

#include "runtime/values/copy_observer.h"
#include "runtime/values/string_view.h"
#include "runtime/values/utf8_index.h"

namespace calf {
namespace {

// Spare room must not be what passes the memory limit. `reused` bytes of the `size` are allocated already.
size_t affordable_spare(size_t wanted, size_t size, size_t reused = 0) {
    const size_t spare = std::min(wanted, String::kMaxSize - std::min(size, String::kMaxSize));
    const size_t room = heap().limit() - std::min(heap().limit(), heap().used());
    if (size + spare <= room) return spare;
    return std::min(spare / 8, (room - std::min(room, size - reused)) / 2);
}

// Sixteenths of its size that text gets at each growing end, by how often it has moved. One concatenation
// wastes nothing, and a run of them is linear.
constexpr std::array<uint8_t, 4> kSpareSixteenths = {0, 1, 4, 8};

} // namespace

// Adds to a long string, in its block if it can and else in a new one.
class StringGrowth {
public:
    explicit StringGrowth(const String& source)
        : source_(source),
          block_(StringView::block_of(source)),
          trailer_(BlockTrailer::of(block_)),
          start_(source.data() - block_.data()),
          end_(start_ + source.size()) {}

    static bool suits(const String& source) { return source.can_share_bytes() && source.is_long(); }

    // `target` holds the source.
    void append(StringRef& target, std::string_view text) {
        const bool is_free = is_tail_free();
        if (!is_free || text.size() > block_.capacity() - end_) {
            if (!is_free || (source_.is_shared() && !is_growing())) note_copy(source_);
            target = move_to_new_block(source_, text, &GrowthHistory::at_tail, is_free);
        } else if (!source_.is_shared()) {
            static_cast<StringView&>(*target).grow(text);
        } else {
            const StringNotes* notes = StringNotes::find(source_);
            target = StringView::make(block_, {source_.data(), source_.size() + text.size()},
                                      notes != nullptr ? notes->facts : TextFacts());
            write_text(room() + end_, text); // Only now can nothing fail, so the NUL may go.
        }
    }

    StringRef prepend(std::string_view text) {
        const bool is_free = is_head_free();
        if (!is_free || text.size() > start_) {
            if (!is_free || !is_growing()) note_copy(source_);
            return move_to_new_block(text, source_, &GrowthHistory::at_head, is_free);
        }
        char* start = room() + start_ - text.size();
        write_text(start, text);
        return StringView::make(block_, {start, text.size() + source_.size()},
                                Utf8Index(source_).facts_with_prefix(text));
    }

private:
    char* room() const { return const_cast<char*>(block_.data()); }
    bool is_block_in_use() const {
        return trailer_.buffer == nullptr || block_.refcount > trailer_.buffer->view_count;
    }
    // Whether a move is the amortized cost of growing, rather than a copy that sharing has caused.
    bool is_growing() const { return trailer_.history.moves > 0 && !trailer_.history.is_outgrown; }

    bool is_tail_free() const {
        if (trailer_.buffer != nullptr && trailer_.buffer->tails.furthest_reach() > end_) return false;
        const size_t nul_size = (block_.flags & String::kKeepsNul) != 0 ? 1 : 0;
        return !is_block_in_use() || end_ >= block_.size() + nul_size;
    }
    bool is_head_free() const {
        if (is_block_in_use()) return start_ == 0;
        return trailer_.buffer->heads.furthest_reach() <= block_.capacity() - start_;
    }

    StringRef move_to_new_block(std::string_view left, std::string_view right,
                                bool GrowthHistory::*growing_end, bool was_free) {
        GrowthHistory history = trailer_.history;
        trailer_.history.is_outgrown = true;
        history.is_outgrown = false;
        history.*growing_end = true;
        // A branch off another string's line of growth starts afresh, with a little room.
        const size_t moves = was_free ? history.moves : 1;
        history.moves = static_cast<uint8_t>(std::min(moves + 1, kSpareSixteenths.size() - 1));

        const size_t size = left.size() + right.size();
        const size_t ends = history.at_head && history.at_tail ? 2 : 1;
        const size_t spare = affordable_spare(ends * (size * kSpareSixteenths[moves] / 16), size);
        const size_t head_room = history.at_head ? spare / ends : 0;
        const StringRef block = String::uninitialized(size, size + spare);
        BlockTrailer::of(*block).history = history;
        char* start = block->bytes() + head_room;
        write_text(start, left);
        write_text(start + left.size(), right);
        return head_room == 0 ? block : StringView::make(*block, {start, size}, {});
    }

    const String& source_;
    const String& block_;
    BlockTrailer& trailer_;
    size_t start_;
    size_t end_;
};

void String::append_slowly(StringRef& target, std::string_view text) {
    if (text.empty()) return;
    note_growth(*target);
    const bool is_own_block = !target->is_shared() && !target->is_view();
    if (!is_own_block && StringGrowth::suits(*target)) return StringGrowth(*target).append(target, text);
    if (target->is_shared()) {
        note_copy(*target);
        target = concat(*target, text);
        return;
    }

    const size_t old_size = target->size();
    const size_t size = old_size + text.size();
    const size_t capacity = size + affordable_spare(old_size, size, old_size);
    const bool overlaps = text.data() >= target->data() && text.data() <= target->data() + old_size;
    if (!is_own_block || overlaps) {
        StringRef grown = uninitialized(size, capacity);
        std::copy(text.begin(), text.end(), std::copy_n(target->data(), old_size, grown->bytes()));
        target = std::move(grown);
        return;
    }
    enlarge(target, capacity);
    target->append_in_place(text);
}

StringRef String::prepend(std::string_view text, const String& rest) {
    if (text.empty()) return rest;
    note_growth(rest);
    if (StringGrowth::suits(rest)) return StringGrowth(rest).prepend(text);
    note_rebuild(rest, rest.size());
    return concat(text, rest);
}

void String::join_slowly(StringRef& left, const String& right) {
    if (right.size() > left->size() && StringGrowth::suits(right)) {
        left = prepend(*left, right);
    } else {
        append_slowly(left, right);
    }
}

} // namespace calf
