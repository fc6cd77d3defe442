#include "library/pcre/linear_matcher.h"

#include <utf8proc.h>

#include <vector>

#include "library/pcre/pcre.h"
#include "library/pcre/re2_program.h"

namespace calf::regex {

LinearMatcher::LinearMatcher(std::string_view expression, uint32_t options)
    : expression_(expression), options_(options) {
    for (int byte = 0; byte < (is_utf8() ? 0x80 : 0x100); ++byte) {
        alphabet_ += static_cast<char>(byte);
    }
}

LinearMatcher::~LinearMatcher() = default;

bool LinearMatcher::is_utf8() const {
    return (options_ & PCRE2_UTF) != 0;
}

std::optional<int> LinearMatcher::match(const String& subject, size_t start, size_t* offsets) {
    if (!prepare_for(subject, start)) return std::nullopt;
    const bool ends_in_newline = subject.view().ends_with('\n');
    if (ends_in_newline && translation_.has_inner_dollar) return std::nullopt;

    std::vector<std::string_view> groups = program_->match(subject, start, (options_ & PCRE2_ANCHORED) != 0);
    if (groups.empty()) return PCRE2_ERROR_NOMATCH;
    if (translation_.has_newline_group) {
        groups.front().remove_suffix(groups.back().size());
        groups.pop_back();
    }
    const bool reaches_end = groups.front().end() == subject.data() + subject.size();
    if (ends_in_newline && reaches_end && translation_.has_line_start) return std::nullopt;

    while (groups.back().data() == nullptr) {
        groups.pop_back();
    }
    for (const std::string_view group : groups) {
        const bool is_set = group.data() != nullptr;
        *offsets++ = is_set ? static_cast<size_t>(group.begin() - subject.data()) : PCRE2_UNSET;
        *offsets++ = is_set ? static_cast<size_t>(group.end() - subject.data()) : PCRE2_UNSET;
    }
    return static_cast<int>(groups.size());
}

bool LinearMatcher::prepare_for(const String& subject, size_t start) {
    if (is_refused_) return false;
    if (is_utf8() && (last_subject_.get() != &subject || start < covered_start_)) {
        if (extend_alphabet(subject.view().substr(start))) program_.reset();
        last_subject_ = subject;
        covered_start_ = start;
    }
    if (!program_) build();
    return program_ != nullptr;
}

bool LinearMatcher::extend_alphabet(std::string_view subject) {
    const size_t old_size = alphabet_.size();
    for (size_t at = 0; at < subject.size(); ++at) {
        if (code_units(subject)[at] < 0xC0) continue;
        int32_t code = 0;
        const auto rest = static_cast<utf8proc_ssize_t>(subject.size() - at);
        const utf8proc_ssize_t length = utf8proc_iterate(code_units(subject) + at, rest, &code);
        if (length > 0 && wide_characters_.insert(code).second) alphabet_ += subject.substr(at, length);
    }
    return alphabet_.size() != old_size;
}

void LinearMatcher::build() {
    if (std::optional<Translation> translation = translate(expression_, options_, alphabet_)) {
        translation_ = std::move(*translation);
        program_ = Re2Program::compile(translation_.expression, is_utf8());
    }
    is_refused_ = !program_;
}

} // namespace calf::regex
