// CachingIterator and RecursiveCachingIterator.

#include <bit>

#include "library/spl/iterators/outer_iterator.h"
#include "library/spl/spl.h"
#include "runtime/classes/class_table.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

// The methods of ArrayAccess declare no type, but take a string all the same.
StringRef cache_key_argument(const Value& key) {
    if (key.is_string()) return key.as_string();
    const bool is_stringable = key.is_object() && key.as_object().cls().magic.to_string != nullptr;
    if (caller_is_strict() || (key.is_counted() && !is_stringable))
        throw_argument_type_error(1, "must be of type string, {} given", value_name(key));
    if (key.is_null()) {
        deprecated("{}(): Passing null to parameter #1 ($key) of type string is deprecated",
                   running_function_name());
    }
    return to_string(key);
}

// The inner iterator is one element ahead.
class CachingIterator final : public OuterIterator {
public:
    void construct_flat(Object& inner, int64_t flags) {
        construct_with_flags("CachingIterator", inner, flags);
    }

    void construct_recursive(Object& inner, int64_t flags) {
        if (!is_instance_of(inner, "RecursiveIterator")) {
            throw_argument_type_error(1, "must be of type RecursiveIterator, {} given",
                                      inner.cls().display_name());
        }
        construct_with_flags("RecursiveCachingIterator", inner, flags);
        is_recursive_ = true;
    }

    void restart() {
        rewind_inner();
        cache_ = Array::empty();
        take_next();
    }

    void take_next() {
        if (!fetch_if_valid()) return;
        if (has(kFullCache)) store_element();
        if (is_recursive_) take_children();
        if (has(kUseInner | kCallToString)) text_ = to_string(has(kUseInner) ? Value(inner_) : current());
        advance_inner();
    }

    bool has_children() const { return children().is_set(); }

    Value children() const {
        check_constructed();
        return children_;
    }

    StringRef text() const {
        if ((flags() & kTextSources) == 0) refuse("fetch string value");
        if (has(kUseKey)) return to_string(key());
        if (has(kUseCurrent)) return to_string(current());
        return text_ ? text_ : String::empty();
    }

    int64_t flags() const {
        check_constructed();
        return flags_;
    }

    void set_flags(int64_t new_flags) {
        const int64_t dropped = flags() & ~new_flags;
        check_flags(new_flags, 1);
        if ((dropped & kCallToString) != 0)
            throw_new("InvalidArgumentException", "Unsetting flag CALL_TO_STRING is not possible");
        if ((dropped & kUseInner) != 0)
            throw_new("InvalidArgumentException", "Unsetting flag TOSTRING_USE_INNER is not possible");
        if ((new_flags & ~flags_ & kFullCache) != 0) cache_ = Array::empty();
        flags_ = new_flags & kPublicFlags;
    }

    Value offset_get(const Value& offset) {
        const StringRef key = cache_key_argument(offset);
        if (const Value* element = cache()->find(*key)) return element->deref();
        warning("Undefined array key \"{}\"", *key);
        return {};
    }

    void offset_set(const Value& offset, const Value& value) {
        const StringRef key = cache_key_argument(offset);
        check_full_cache();
        Array::separate(cache_).set(*key, value);
    }

    void offset_unset(const Value& offset) {
        const StringRef key = cache_key_argument(offset);
        check_full_cache();
        Array::separate(cache_).erase(*key);
    }

    bool offset_exists(const Value& offset) {
        const StringRef key = cache_key_argument(offset);
        const Value* element = cache()->find(*key);
        return element != nullptr && element->is_set();
    }

    ArrayRef cache() const {
        check_full_cache();
        return cache_;
    }

    int64_t count() const { return cache()->size(); }

    void visit_children(ChildVisitor& visitor) override {
        OuterIterator::visit_children(visitor);
        visitor.visit(cache_);
        visitor.visit(children_);
    }

private:
    enum Flag : int64_t { kCallToString = 1, kUseKey = 2, kUseCurrent = 4, kUseInner = 8, kFullCache = 256 };
    static constexpr int64_t kTextSources = kCallToString | kUseKey | kUseCurrent | kUseInner;
    static constexpr int64_t kPublicFlags = 0xffff;

    static void check_flags(int64_t flags, uint32_t number) {
        if (std::popcount(static_cast<uint64_t>(flags & kTextSources)) <= 1) return;
        throw_argument_value_error(
            number, "must contain only one of CachingIterator::CALL_TOSTRING, "
                    "CachingIterator::TOSTRING_USE_KEY, CachingIterator::TOSTRING_USE_CURRENT, "
                    "or CachingIterator::TOSTRING_USE_INNER");
    }

    void construct_with_flags(std::string_view class_name, Object& inner, int64_t flags) {
        check_not_constructed(class_name);
        check_flags(flags, 2);
        flags_ = flags & kPublicFlags;
        construct(class_name, inner);
    }

    bool has(int64_t flag) const { return (flags_ & flag) != 0; }

    [[noreturn]] void refuse(std::string_view what) const {
        throw_new("BadMethodCallException", fmt::format("{} does not {} (see CachingIterator::__construct)",
                                                        object().cls().display_name(), what));
    }

    void check_full_cache() const {
        if ((flags() & kFullCache) == 0) refuse("use a full cache");
    }

    void store_element() {
        const Value offset = key();
        const ArrayKey place = require_array_key(offset);
        Array::separate(cache_).set(place, current());
    }

    void take_children() {
        Value inner = Value::undef();
        attempt(has(kCatchGetChild), [&] {
            if (to_bool(inner_has_children())) inner = inner_children();
        });
        if (!inner.is_undef())
            children_ = construct_instance(builtin_class("RecursiveCachingIterator"), inner, flags_);
    }

    void forget_element() override {
        OuterIterator::forget_element();
        text_ = nullptr;
        children_ = Value();
    }

    int64_t flags_ = 0;
    bool is_recursive_ = false;
    ArrayRef cache_ = Array::empty();
    StringRef text_;
    Value children_;
};

constexpr Builtin kCachingMethods[] = {
    builtin<&CachingIterator::construct_flat>(
        "__construct(Iterator $iterator, int $flags = CachingIterator::CALL_TOSTRING)"),
    builtin<&CachingIterator::restart>("tentative rewind(): void"),
    builtin<&OuterIterator::valid>("tentative valid(): bool"),
    builtin<&CachingIterator::take_next>("tentative next(): void"),
    builtin<&OuterIterator::inner_is_valid>("tentative hasNext(): bool"),
    builtin<&CachingIterator::text>("__toString(): string"),
    builtin<&CachingIterator::flags>("tentative getFlags(): int"),
    builtin<&CachingIterator::set_flags>("tentative setFlags(int $flags): void"),
    builtin<&CachingIterator::offset_get>("tentative offsetGet($key): mixed"),
    builtin<&CachingIterator::offset_set>("tentative offsetSet($key, mixed $value): void"),
    builtin<&CachingIterator::offset_unset>("tentative offsetUnset($key): void"),
    builtin<&CachingIterator::offset_exists>("tentative offsetExists($key): bool"),
    builtin<&CachingIterator::cache>("tentative getCache(): array"),
    builtin<&CachingIterator::count>("tentative count(): int"),
};

constexpr Builtin kRecursiveCachingMethods[] = {
    builtin<&CachingIterator::construct_recursive>("__construct(Iterator $iterator, int $flags = 1)"),
    builtin<&CachingIterator::has_children>("tentative hasChildren(): bool"),
    builtin<&CachingIterator::children>("tentative getChildren(): ?RecursiveCachingIterator"),
};

constexpr std::string_view kCachingConstants =
    "const CALL_TOSTRING = 1; const CATCH_GET_CHILD = 16; const TOSTRING_USE_KEY = 2; "
    "const TOSTRING_USE_CURRENT = 4; const TOSTRING_USE_INNER = 8; const FULL_CACHE = 256;";

constexpr BuiltinClass kCachingClasses[] = {
    {.header = "class CachingIterator extends IteratorIterator implements ArrayAccess, Countable, Stringable",
     .members = kCachingConstants,
     .methods = kCachingMethods,
     .native = &kLayoutOf<CachingIterator>},
    {.header = "class RecursiveCachingIterator extends CachingIterator implements RecursiveIterator",
     .methods = kRecursiveCachingMethods},
};

} // namespace

void add_caching_iterators(Library& library) {
    library.add(kCachingClasses);
}

} // namespace calf::spl
