#include "library/pcre/captures.h"

#include <utility>

namespace calf::regex {
namespace {

constexpr size_t kFirstListCapacity = 16;

ArrayRef make_group_array(const Pattern& pattern, size_t group_count) {
    return pattern.has_names() ? Array::make_hash(2 * group_count) : Array::make(group_count);
}

void add_group(Array& groups, const String* name, Value value) {
    // Where groups share a name, the last one wins.
    if (name) groups.set(ArrayKey::verbatim(*name), value);
    groups.append(std::move(value));
}

// The usual case: no flags, names or mark.
ArrayRef list_of_texts(const Search& search) {
    ArrayRef texts = Array::make(search.groups_in_use());
    for (uint32_t group = 0; group < search.groups_in_use(); ++group) {
        texts->append(search.share(search.text_of(group)));
    }
    return texts;
}

} // namespace

Value capture_of(const Search& search, uint32_t group, int64_t flags) {
    const bool is_set = search.has_group(group);
    Value text;
    if (is_set || (flags & kUnmatchedAsNull) == 0) text = search.share(search.text_of(group));
    if ((flags & kOffsetCapture) == 0) return text;

    ArrayRef pair = Array::make(2);
    pair->append(std::move(text));
    pair->append(is_set ? Value(search.offset_of(group)) : Value(-1));
    return pair;
}

ArrayRef captures_of(const Search& search, int64_t flags) {
    const Pattern& pattern = search.pattern();
    const bool has_flags = (flags & (kOffsetCapture | kUnmatchedAsNull)) != 0;
    if (!has_flags && !pattern.has_names() && !pattern.may_set_mark()) return list_of_texts(search);
    const uint32_t count = (flags & kUnmatchedAsNull) != 0 ? pattern.group_count() : search.groups_in_use();
    ArrayRef groups = make_group_array(pattern, count);
    for (uint32_t group = 0; group < count; ++group) {
        const String* name = pattern.name_of(group);
        // A trailing null does not hide what an earlier group of the same name matched.
        if (name && group >= search.groups_in_use() && groups->find_name(*name)) name = nullptr;
        add_group(*groups, name, capture_of(search, group, flags));
    }
    if (const char* mark = search.mark()) groups->set("MARK", mark);
    return groups;
}

CapturesByGroup::CapturesByGroup(const Pattern& pattern, int64_t flags)
    : pattern_(pattern), flags_(flags), lists_(pattern.group_count(), Array::empty()) {}

void CapturesByGroup::add(const Search& search) {
    if (const char* mark = search.mark()) {
        if (!marks_) marks_ = Array::make();
        marks_->set(lists_.front()->size(), mark);
    }
    const bool has_flags = (flags_ & (kOffsetCapture | kUnmatchedAsNull)) != 0;
    for (uint32_t group = 0; ArrayRef & list : lists_) {
        if (list->is_empty()) list = Array::make(kFirstListCapacity);
        list->append(has_flags ? capture_of(search, group, flags_)
                               : Value(search.share(search.text_of(group))));
        ++group;
    }
}

ArrayRef CapturesByGroup::finish() {
    ArrayRef groups = make_group_array(pattern_, lists_.size());
    for (uint32_t group = 0; group < lists_.size(); ++group) {
        add_group(*groups, pattern_.name_of(group), std::move(lists_[group]));
    }
    if (marks_) groups->set("MARK", std::move(marks_));
    return groups;
}

} // namespace calf::regex
