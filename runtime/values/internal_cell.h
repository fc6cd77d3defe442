#pragma once

#include <cstdint>
#include <string_view>

#include "runtime/values/value.h"

namespace calf {

// Shown every count that a cell holds, by the cycle collector. It may empty what it is shown.
class ChildVisitor {
public:
    virtual void visit(Value& child) = 0;

    template <typename Cell>
    void visit(Ref<Cell>& child) {
        if (!child) return;
        Value value(std::move(child));
        visit(value);
        if (value.is_counted()) child = value.template take<Cell>();
    }

protected:
    ~ChildVisitor() = default;
};

// A refcounted C++ object that a Value can hold.
class InternalCell : public HeapCell {
public:
    static constexpr Type kType = Type::Internal;

    explicit InternalCell(Type cell_type = kType) : HeapCell(cell_type) {}
    virtual ~InternalCell() = default;

    virtual void visit_children(ChildVisitor& /*visitor*/) {}

    static void* operator new(size_t size) { return heap().allocate(size); }
    static void operator delete(void* memory, size_t size) { heap().free(memory, size); }
};

template <std::derived_from<InternalCell> Cell, typename... Arguments>
Ref<Cell> make_cell(Arguments&&... arguments) {
    return Ref<Cell>::adopt(new Cell(std::forward<Arguments>(arguments)...));
}

// A PHP resource, such as a stream.
class Resource : public InternalCell {
public:
    static constexpr Type kType = Type::Resource;

    explicit Resource(int64_t resource_id) : InternalCell(kType), id(resource_id) {}

    virtual bool is_closed() const = 0;
    // As get_resource_type(): "Unknown" once closed.
    virtual std::string_view kind() const = 0;

    const int64_t id;
};

} // namespace calf
