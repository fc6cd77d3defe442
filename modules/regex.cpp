#include "modules/regex.h"

#include <re2/re2.h>

#include <memory>
#include <vector>

namespace {

RE2* compile(std::string_view expression, bool is_utf8) {
    RE2::Options options;
    options.set_encoding(is_utf8 ? RE2::Options::EncodingUTF8 : RE2::Options::EncodingLatin1);
    options.set_log_errors(false);
    auto program = std::make_unique<RE2>(re2::StringPiece(expression.data(), expression.size()), options);
    return program->ok() ? program.release() : nullptr;
}

void destroy(RE2* program) {
    delete program;
}

size_t count_groups(const RE2& program) {
    return program.NumberOfCapturingGroups();
}

bool match(const RE2& program, std::string_view subject, size_t start, bool is_anchored,
           std::span<std::string_view> groups) {
    std::vector<re2::StringPiece> pieces(groups.size());
    if (!program.Match({subject.data(), subject.size()}, start, subject.size(),
                       is_anchored ? RE2::ANCHOR_START : RE2::UNANCHORED, pieces.data(),
                       static_cast<int>(pieces.size())))
        return false;
    for (size_t group = 0; group < groups.size(); ++group) {
        groups[group] = {pieces[group].data(), pieces[group].size()};
    }
    return true;
}

} // namespace

CALF_MODULE calf::RegexModule calf_module{compile, destroy, count_groups, match};
