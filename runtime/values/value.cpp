#include "runtime/values/value.h"

#include <algorithm>

#include "runtime/values/object.h"
#include "runtime/values/upcalls.h"

namespace calf {
namespace {

// Deeper than this, the cells of a chain wait their turn instead of being freed by recursion.
constexpr uint32_t kMaxFreeingDepth = 4000;

void forget_if_touched(const HeapCell& cell) {
    if (cell.color == Color::Touched) [[unlikely]] {
        core().root_count -= static_cast<int64_t>(core().touched_cells.erase(&cell));
    }
}

[[gnu::always_inline]] inline void free_container(HeapCell& cell) noexcept {
    switch (cell.type) {
    case Type::Array:
        forget_if_touched(cell);
        static_cast<Array&>(cell).free();
        break;
    case Type::Object:
        static_cast<Object&>(cell).free();
        break;
    case Type::Reference:
        static_cast<Reference&>(cell).free();
        break;
    default:
        forget_if_touched(cell);
        delete &static_cast<InternalCell&>(cell);
    }
}

[[gnu::noinline]] void free_waiting_cells(Core& engine) noexcept {
    while (!engine.waiting_to_be_freed.empty()) {
        const HeapCell* cell = engine.waiting_to_be_freed.back();
        engine.waiting_to_be_freed.pop_back();
        if (cell->drop_count()) free_container(*const_cast<HeapCell*>(cell));
    }
}

[[gnu::noinline]] void free_later(const HeapCell& cell) noexcept {
    cell.retain(); // The collector must see that something holds it.
    core().waiting_to_be_freed.push_back(&cell);
}

[[gnu::noinline]] void free_with_bounded_depth(HeapCell& cell) noexcept {
    Core& engine = core();
    const bool is_stack_short = __builtin_frame_address(0) < engine.native_stack_limit;
    if (engine.freeing_depth >= kMaxFreeingDepth || (is_stack_short && engine.freeing_depth > 0)) {
        free_later(cell);
        return;
    }
    ++engine.freeing_depth;
    free_container(cell);
    if (engine.freeing_depth == 1 && !engine.waiting_to_be_freed.empty()) free_waiting_cells(engine);
    --engine.freeing_depth;
}

} // namespace

[[gnu::noinline]] void HeapCell::destroy() const noexcept {
    auto& cell = const_cast<HeapCell&>(*this);
    if (type == Type::String) {
        static_cast<String&>(cell).free();
    } else {
        free_with_bounded_depth(cell);
    }
}

void HeapCell::touch() const noexcept {
    Core& engine = core();
    color = Color::Touched;
    ++engine.root_count;
    if (type == Type::Object) {
        engine.objects.mark(static_cast<const Object*>(this)->id());
    } else if (type == Type::Reference) {
        engine.references.mark(static_cast<const Reference*>(this)->value.aux);
    } else {
        engine.touched_cells.insert(this);
    }
}

void Value::separate_array() {
    if (payload_.cell->is_shared()) {
        *this = as_array().separated_copy();
    } else {
        payload_.array->leave_other_versions();
    }
}

void Value::replace_array_for_edit(size_t change_count) {
    const Array& array = peek_array();
    if (!array.is_shared()) return array.restore();
    payload_.array = array.successor(change_count).leak();
    array.drop_shared_count();
}

[[gnu::noinline]] void Value::unbox() {
    *this = payload_.reference->value;
}

Reference& Value::make_reference() {
    if (!leave_shared_box().is_reference()) {
        Ref<Reference> reference = Reference::make(nullptr);
        if (!is_undef()) reference->value.set_bits(*this);
        initialize(std::move(reference));
    }
    return as_reference();
}

Ref<Reference> Reference::make(Value initial) {
    auto* reference = new (heap().allocate(core().reference_bytes)) Reference(std::move(initial));
    reference->value.aux = core().references.add(reference);
    ++core().root_count;
    return Ref<Reference>::adopt(reference);
}

void Reference::assign(Value new_value, bool strict_types) {
    if (is_typed()) {
        const Ref<Reference> held = *this; // Coercion can run PHP code.
        check_reference_type(*this, new_value, strict_types);
        value = std::move(new_value);
        return;
    }
    value = std::move(new_value);
}

void Reference::add_type_source(const Property& property) {
    if (type_sources == nullptr) type_sources = new std::vector<const Property*>;
    type_sources->push_back(&property);
}

void Reference::remove_type_source(const Property& property) noexcept {
    if (type_sources == nullptr) return;
    const auto found = std::find(type_sources->begin(), type_sources->end(), &property);
    if (found == type_sources->end()) return;
    *found = type_sources->back();
    type_sources->pop_back();
    if (type_sources->empty()) delete std::exchange(type_sources, nullptr);
}

void Reference::free() noexcept {
    core().root_count -= color != Color::Alive ? 1 : 0;
    core().references.remove(value.aux);
    if ((flags & kHasFace) != 0) core().release_face(*this);
    delete type_sources;
    const Value last = std::move(value);
    heap().free(this, core().reference_bytes);
}

} // namespace calf
