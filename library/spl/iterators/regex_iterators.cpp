// RegexIterator and RecursiveRegexIterator.

#include "library/core/borrowed_functions.h"
#include "library/pcre/pattern.h"
#include "library/spl/iterators/outer_iterator.h"
#include "library/spl/spl.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/thrown_warnings.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

class RegexFilter final : public OuterIterator {
public:
    void construct_with_pattern(Frame& frame, Object& inner, const String& pattern, int64_t mode,
                                int64_t flags, int64_t preg_flags) {
        const String& class_name = *frame.function->scope->name;
        check_not_constructed(class_name);
        mode_ = mode_argument(mode, 3);
        check_pattern(pattern);
        pattern_ = pattern;
        flags_ = flags;
        preg_flags_ = preg_flags;
        construct(class_name, inner);
    }

    bool accept() {
        if (!valid()) return false;
        if (!uses_key() && current_.deref().is_array()) return false;
        const StringRef subject = to_string(uses_key() ? key() : current());
        check_pending();
        return apply_pattern(subject) != ((flags_ & kInvertMatch) != 0);
    }

    bool accept_recursively() {
        const Value element = current();
        return element.is_array() ? !element.as_array().is_empty() : accept();
    }

    ObjectRef children() {
        return construct_instance(object().cls(), inner_children(), pattern_, mode(), flags_, preg_flags_);
    }

    StringRef pattern() const { return constructed().pattern_; }
    int64_t mode() const { return constructed().mode_; }
    int64_t flags() const { return constructed().flags_; }
    int64_t preg_flags() const { return constructed().preg_flags_; }

    void set_mode(int64_t mode) {
        mode_ = mode_argument(mode, 1);
        check_constructed();
    }

    void set_flags(int64_t flags) {
        check_constructed();
        flags_ = flags;
    }

    void set_preg_flags(int64_t flags) {
        check_constructed();
        preg_flags_ = flags;
    }

private:
    enum Mode : int64_t { kMatch, kGetMatch, kAllMatches, kSplit, kReplace };
    enum Flag : int64_t { kUseKey = 1, kInvertMatch = 2 };

    static Mode mode_argument(int64_t mode, uint32_t number) {
        if (mode >= kMatch && mode <= kReplace) return static_cast<Mode>(mode);
        throw_argument_value_error(
            number, "must be RegexIterator::MATCH, RegexIterator::GET_MATCH, "
                    "RegexIterator::ALL_MATCHES, RegexIterator::SPLIT, or RegexIterator::REPLACE");
    }

    static void check_pattern(const String& pattern) {
        const WarningsThrown thrown("InvalidArgumentException");
        regex::find_pattern(pattern);
        check_pending();
    }

    const RegexFilter& constructed() const {
        check_constructed();
        return *this;
    }

    bool uses_key() const { return (flags_ & kUseKey) != 0; }

    // Every mode but the first puts its result in the element's place.
    bool apply_pattern(const StringRef& subject) {
        switch (mode_) {
        case kMatch:
            return to_bool(borrow("preg_match", {pattern_, subject}));
        case kGetMatch:
            return capture("preg_match", subject);
        case kAllMatches:
            return capture("preg_match_all", subject);
        case kSplit:
            return split(subject);
        case kReplace:
            return replace(subject);
        }
        return false;
    }

    bool capture(std::string_view function_name, const StringRef& subject) {
        const Ref<Reference> matches = Reference::make(Value());
        const Value count = borrow(function_name, {pattern_, subject, matches, preg_flags_});
        current_ = matches->value;
        return to_bool(count);
    }

    bool split(const StringRef& subject) {
        const Value pieces = borrow("preg_split", {pattern_, subject, -1, preg_flags_});
        current_ = pieces;
        return pieces.is_array() && pieces.as_array().size() > 1;
    }

    bool replace(const StringRef& subject) {
        const StringRef replacement =
            to_string(read_property(object(), *String::make("replacement"), nullptr, true));
        const Ref<Reference> count = Reference::make(0);
        (uses_key() ? key_ : current_) = borrow("preg_replace", {pattern_, replacement, subject, -1, count});
        return to_bool(count->value);
    }

    StringRef pattern_ = String::empty();
    Mode mode_ = kMatch;
    int64_t flags_ = 0;
    int64_t preg_flags_ = 0;
};

constexpr Builtin kRegexMethods[] = {
    builtin<&RegexFilter::construct_with_pattern>(
        "__construct(Iterator $iterator, string $pattern, int $mode = RegexIterator::MATCH, int $flags = 0, "
        "int $pregFlags = 0)"),
    builtin<&RegexFilter::accept>("tentative accept(): bool"),
    builtin<&RegexFilter::mode>("tentative getMode(): int"),
    builtin<&RegexFilter::set_mode>("tentative setMode(int $mode): void"),
    builtin<&RegexFilter::flags>("tentative getFlags(): int"),
    builtin<&RegexFilter::set_flags>("tentative setFlags(int $flags): void"),
    builtin<&RegexFilter::pattern>("tentative getRegex(): string"),
    builtin<&RegexFilter::preg_flags>("tentative getPregFlags(): int"),
    builtin<&RegexFilter::set_preg_flags>("tentative setPregFlags(int $pregFlags): void"),
};

constexpr Builtin kRecursiveRegexMethods[] = {
    builtin<&RegexFilter::construct_with_pattern>(
        "__construct(RecursiveIterator $iterator, string $pattern, int $mode = 0, int $flags = 0, "
        "int $pregFlags = 0)"),
    builtin<&RegexFilter::accept_recursively>("tentative accept(): bool"),
    builtin<&OuterIterator::inner_has_children>("tentative hasChildren(): bool"),
    builtin<&RegexFilter::children>("tentative getChildren(): RecursiveRegexIterator"),
};

constexpr std::string_view kRegexMembers =
    "const USE_KEY = 1; const INVERT_MATCH = 2; const MATCH = 0; const GET_MATCH = 1; const ALL_MATCHES = 2; "
    "const SPLIT = 3; const REPLACE = 4; public ?string $replacement = null;";

constexpr BuiltinClass kRegexClasses[] = {
    {.header = "class RegexIterator extends FilterIterator",
     .members = kRegexMembers,
     .methods = kRegexMethods,
     .native = &kLayoutOf<RegexFilter>},
    {.header = "class RecursiveRegexIterator extends RegexIterator implements RecursiveIterator",
     .methods = kRecursiveRegexMethods},
};

} // namespace

void add_regex_iterators(Library& library) {
    library.add(kRegexClasses);
}

} // namespace calf::spl
