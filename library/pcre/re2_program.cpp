#include "library/pcre/re2_program.h"

#include <dlfcn.h>

namespace calf::regex {
namespace {

// Written by list_symbols.py.
#include "library/re2_symbols.inc"

template <typename Function>
bool find_symbol(void* library, const char* name, Function*& function) {
    function = reinterpret_cast<Function*>(dlsym(library, name));
    return function != nullptr;
}

} // namespace

std::optional<Re2Program::Functions> Re2Program::load() {
    // It stays loaded, and opening it again only counts.
    void* library = dlopen(kLibraryName, RTLD_LAZY);
    Functions functions{};
    const bool is_loaded = library != nullptr &&
                           find_symbol(library, kConstructorName, functions.construct) &&
                           find_symbol(library, kDestructorName, functions.destroy) &&
                           find_symbol(library, kMatchName, functions.match);
    return is_loaded ? std::optional(functions) : std::nullopt;
}

std::unique_ptr<Re2Program> Re2Program::compile(std::string_view expression, bool is_utf8) {
    const std::optional<Functions> functions = load();
    if (!functions) return nullptr;

    RE2::Options options;
    options.set_encoding(is_utf8 ? RE2::Options::EncodingUTF8 : RE2::Options::EncodingLatin1);
    options.set_log_errors(false);
    std::unique_ptr<Re2Program> program(new Re2Program(*functions, expression, options));
    return program->compiled().ok() ? std::move(program) : nullptr;
}

Re2Program::Re2Program(const Functions& functions, std::string_view expression, const RE2::Options& options)
    : functions_(functions) {
    functions_.construct(storage_, {expression.data(), expression.size()}, options);
}

Re2Program::~Re2Program() {
    functions_.destroy(storage_);
}

std::vector<re2::StringPiece> Re2Program::match(std::string_view subject, size_t start,
                                                RE2::Anchor anchor) const {
    const int count = compiled().NumberOfCapturingGroups() + 1;
    std::vector<re2::StringPiece> groups(count);
    const re2::StringPiece text(subject.data(), subject.size());
    if (!functions_.match(storage_, text, start, subject.size(), anchor, groups.data(), count))
        groups.clear();
    return groups;
}

} // namespace calf::regex
