// The methods of RecursiveIteratorIterator, and RecursiveTreeIterator.

#include <array>
#include <optional>

#include "library/spl/iterators/tree_walk.h"
#include "library/spl/spl.h"
#include "runtime/calls/resolution.h"
#include "runtime/classes/class_table.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf::spl {
namespace {

// Each level is a RecursiveCachingIterator, which knows whether its element is the last.
class TreeDrawing final : public TreeWalk {
public:
    void construct_drawing(Object& traversable, int64_t flags, std::optional<int64_t> caching_flags,
                           int64_t mode) {
        const ObjectRef root =
            construct_instance(builtin_class("RecursiveCachingIterator"), root_from(traversable),
                               caching_flags.value_or(kCatchGetChild));
        construct(*root, mode, flags);
    }

    Value drawn_key() { return (flags() & kBypassKey) != 0 ? key() : Value(decorate(to_string(key()))); }
    Value drawn_current() { return (flags() & kBypassCurrent) != 0 ? current() : Value(decorate(entry())); }

    StringRef prefix() {
        StringBuilder text;
        text << *parts_[kLeft];
        for (int64_t level = 0; level < depth(); ++level) {
            const Part part = has_next(iterator_at(level).as_object()) ? kMiddleHasNext : kMiddleLast;
            text << *parts_[part];
        }
        const Part end = has_next(*innermost()) ? kEndHasNext : kEndLast;
        text << *parts_[end] << *parts_[kRight];
        return text.take();
    }

    StringRef entry() {
        const Value element = current();
        return element.is_array() ? String::make("Array") : to_string(element);
    }

    StringRef postfix() {
        innermost();
        return postfix_;
    }

    void set_postfix(const String& postfix) { postfix_ = postfix; }

    void set_prefix_part(int64_t part, const String& text) {
        if (part < kLeft || part > kRight)
            throw_argument_value_error(1, "must be a RecursiveTreeIterator::PREFIX_* constant");
        parts_[part] = text;
    }

    Ref<ObjectIterator> iterate(bool /*by_reference*/) override { return nullptr; }

private:
    enum Flag : int64_t { kBypassCurrent = 4, kBypassKey = 8 };
    enum Part : int64_t { kLeft, kMiddleHasNext, kMiddleLast, kEndHasNext, kEndLast, kRight };

    static bool has_next(Object& level) {
        return resolve_method_call(level, *String::make("hasnext"), nullptr)().is_true();
    }

    StringRef decorate(const StringRef& text) {
        StringRef line = prefix();
        String::append(line, *text);
        String::append(line, *postfix_);
        return line;
    }

    std::array<StringRef, kRight + 1> parts_{String::empty(),    String::make("| "),  String::make("  "),
                                             String::make("|-"), String::make("\\-"), String::empty()};
    StringRef postfix_ = String::empty();
};

void empty_hook() {}

constexpr Builtin kWalkMethods[] = {
    builtin<&TreeWalk::construct>("__construct(Traversable $iterator, int $mode = "
                                  "RecursiveIteratorIterator::LEAVES_ONLY, int $flags = 0)"),
    builtin<&TreeWalk::rewind>("tentative rewind(): void"),
    builtin<&TreeWalk::valid>("tentative valid(): bool"),
    builtin<&TreeWalk::key>("tentative key(): mixed"),
    builtin<&TreeWalk::current>("tentative current(): mixed"),
    builtin<&TreeWalk::next>("tentative next(): void"),
    builtin<&TreeWalk::depth>("tentative getDepth(): int"),
    builtin<&TreeWalk::iterator_at>("tentative getSubIterator(?int $level = null): ?RecursiveIterator"),
    builtin<&TreeWalk::innermost>("tentative getInnerIterator(): RecursiveIterator"),
    builtin<empty_hook>("tentative beginIteration(): void"),
    builtin<empty_hook>("tentative endIteration(): void"),
    builtin<&TreeWalk::has_children>("tentative callHasChildren(): bool"),
    builtin<&TreeWalk::children>("tentative callGetChildren(): ?RecursiveIterator"),
    builtin<empty_hook>("tentative beginChildren(): void"),
    builtin<empty_hook>("tentative endChildren(): void"),
    builtin<empty_hook>("tentative nextElement(): void"),
    builtin<&TreeWalk::set_max_depth>("tentative setMaxDepth(int $maxDepth = -1): void"),
    builtin<&TreeWalk::max_depth>("tentative getMaxDepth(): int|false"),
};

constexpr Builtin kDrawingMethods[] = {
    builtin<&TreeDrawing::construct_drawing>(
        "__construct(object $iterator, int $flags = RecursiveTreeIterator::BYPASS_KEY, "
        "int $cachingIteratorFlags = CachingIterator::CATCH_GET_CHILD, int $mode = 1)"),
    builtin<&TreeDrawing::drawn_key>("tentative key(): mixed"),
    builtin<&TreeDrawing::drawn_current>("tentative current(): mixed"),
    builtin<&TreeDrawing::prefix>("tentative getPrefix(): string"),
    builtin<&TreeDrawing::set_postfix>("tentative setPostfix(string $postfix): void"),
    builtin<&TreeDrawing::set_prefix_part>("tentative setPrefixPart(int $part, string $value): void"),
    builtin<&TreeDrawing::entry>("tentative getEntry(): string"),
    builtin<&TreeDrawing::postfix>("tentative getPostfix(): string"),
};

constexpr std::string_view kDrawingConstants =
    "const BYPASS_CURRENT = 4; const BYPASS_KEY = 8; const PREFIX_LEFT = 0; const PREFIX_MID_HAS_NEXT = 1; "
    "const PREFIX_MID_LAST = 2; const PREFIX_END_HAS_NEXT = 3; const PREFIX_END_LAST = 4; const PREFIX_RIGHT "
    "= 5;";

constexpr BuiltinClass kWalkClasses[] = {
    {.header = "class RecursiveIteratorIterator implements OuterIterator",
     .members =
         "const LEAVES_ONLY = 0; const SELF_FIRST = 1; const CHILD_FIRST = 2; const CATCH_GET_CHILD = 16;",
     .methods = kWalkMethods,
     .native = &kLayoutOf<TreeWalk>},
    {.header = "class RecursiveTreeIterator extends RecursiveIteratorIterator",
     .members = kDrawingConstants,
     .methods = kDrawingMethods,
     .native = &kLayoutOf<TreeDrawing>},
};

} // namespace

void add_recursive_iterators(Library& library) {
    library.add(kWalkClasses);
}

} // namespace calf::spl
