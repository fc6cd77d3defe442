#include <optional>
#include <utility>

#include "library/spl/spl.h"
#include "library/standard/arrays/elements.h"
#include "runtime/binding/library.h"
#include "runtime/classes/instances.h"
#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

// Calls `step` at each position until it returns false, and returns the number of calls.
template <typename Step>
int64_t walk(Object& traversable, Step step) {
    const Ref<ObjectIterator> iterator = iterate(traversable);
    int64_t count = 0;
    for (iterator->rewind(); iterator->valid(); iterator->next()) {
        check_interrupt();
        ++count;
        if (!step(*iterator)) break;
    }
    return count;
}

void set_element(Array& array, const Value& offset, Value value) {
    array.set(require_array_key(offset), std::move(value));
}

ArrayRef iterator_to_array(const Value& iterable, bool preserve_keys) {
    if (iterable.is_array())
        return preserve_keys ? iterable.as_array() : arrays::copy_values(iterable.as_array());
    ArrayRef elements = Array::make();
    walk(iterable.as_object(), [&](ObjectIterator& iterator) {
        Value value = iterator.current();
        if (preserve_keys) {
            set_element(*elements, iterator.key(), std::move(value));
        } else {
            elements->append(std::move(value));
        }
        return true;
    });
    return elements;
}

int64_t iterator_count(const Value& iterable) {
    if (iterable.is_array()) return iterable.as_array().size();
    return walk(iterable.as_object(), [](ObjectIterator& /*iterator*/) { return true; });
}

int64_t iterator_apply(Object& traversable, const Callable& callback, const Array* arguments) {
    const ArrayRef passed = arguments != nullptr ? arrays::copy_values(*arguments) : Array::empty();
    return walk(traversable, [&](ObjectIterator& /*iterator*/) { return to_bool(callback.apply(*passed)); });
}

constexpr Builtin kIteratorFunctions[] = {
    builtin<iterator_to_array>(
        "iterator_to_array(Traversable|array $iterator, bool $preserve_keys = true): array"),
    builtin<iterator_count>("iterator_count(Traversable|array $iterator): int"),
    builtin<iterator_apply>(
        "iterator_apply(Traversable $iterator, callable $callback, ?array $args = null): int"),
};

} // namespace

void add_iterator_functions(Library& library) {
    library.add("classes", kIteratorFunctions);
}

} // namespace calf::spl
