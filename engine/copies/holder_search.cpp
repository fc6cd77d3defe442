#include "engine/copies/holder_search.h"

#include <fmt/format.h>

#include <optional>
#include <unordered_set>
#include <vector>

#include "engine/command/excerpt.h"
#include "engine/copies/roots.h"
#include "runtime/calls/closure.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_view.h"
#include "runtime/values/undo_log.h"

namespace calf {
namespace {

constexpr size_t kLongestPath = 200;
constexpr size_t kLongestKey = 60;
// Most holders are this near to a running call, and looking at all declarations takes longer.
constexpr size_t kNearbyCells = 200;

// How a value is reached: from the cell before it, or as a root.
struct Step {
    enum class Via : uint8_t { Root, Element, Property, DynamicProperty, Capture, Inside };

    Via via = Via::Root;
    size_t from = 0; // An index into the cells, or into the roots.
    ArrayKey key = 0;
    const Property* property = nullptr;
    const FunctionDeclaration* closure = nullptr;
};

std::string key_in_code(ArrayKey key) {
    if (key.is_int()) return std::to_string(key.as_int());
    return quote_string(shortened(key.as_string(), kLongestKey));
}

void take_step(Holder& holder, const Step& step) {
    using enum Step::Via;
    if (step.via == Capture) {
        holder = {.kind = Holder::Kind::Captured,
                  .path = fmt::format("${} in {}", step.key.as_string(), holder.path),
                  .place = {std::string(*step.closure->unit->file), step.closure->line}};
    } else if (step.via == Property || step.via == DynamicProperty) {
        holder.kind = Holder::Kind::Property;
        holder.path += fmt::format("->{}", *to_string(step.key.to_value()));
        if (FileLine declared = step.via == Property ? declaration_of(*step.property) : FileLine{};
            !declared.file.empty())
            holder.place = std::move(declared);
    } else if (step.via == Element && holder.is_code) {
        if (holder.kind != Holder::Kind::Constant) holder.kind = Holder::Kind::Element;
        holder.path += fmt::format("[{}]", key_in_code(step.key));
    } else if (!holder.path.starts_with("inside ")) {
        if (holder.kind != Holder::Kind::Constant) holder.kind = Holder::Kind::Other;
        holder.path.insert(0, "inside ");
        holder.is_code = false;
    }
    holder.property = step.property;
}

// Walks breadth first, so that each holder gets its shortest path.
class HolderSearch final : private ChildVisitor {
public:
    HolderSearch(const HeapCell& wanted, const std::function<bool(const Holder&)>& take)
        : wanted_(wanted), take_(take), is_object_seen_(runtime().objects.end_id()) {}

    void run() {
        const RootVisitor visit_root = [this](const Value& value, const RootDescriber& describe) {
            if (!is_done_ && may_lead_to_it(value)) add_root(value, describe);
        };
        visit_running_calls(visit_root);
        if (!is_done_) visit_globals(visit_root);
        look_into_cells(kNearbyCells);
        if (!is_done_) visit_declarations(visit_root);
        look_into_cells(SIZE_MAX);
        look_into_unnamed_objects();
    }

private:
    struct Cell {
        const HeapCell* cell;
        Step step;
    };

    // A view has a count on its block.
    bool holds_it(const Value& value) const {
        return value.holds(wanted_) ||
               (value.is_string() && &StringView::block_of(value.as_string()) == &wanted_);
    }
    bool may_lead_to_it(const Value& value) const {
        return value.is_counted() && (!value.is_string() || holds_it(value));
    }

    void add_root(const Value& value, const RootDescriber& describe) {
        // A global can lie in a frame too.
        if (!root_slots_.insert(&value).second) return;
        roots_.push_back(describe);
        look_at(value, {.from = roots_.size() - 1});
    }

    // Such as handlers, and what built-ins keep.
    void look_into_unnamed_objects() {
        for (uint32_t id = 1; id < is_object_seen_.size() && !is_done_; ++id) {
            const Object* object = runtime().objects.at(id);
            if (object == nullptr || object->refcount == 0 || !is_first_visit(*object)) continue;
            roots_.emplace_back([object] {
                return Holder{.path = fmt::format("{}#{}", object->cls().display_name(), object->id())};
            });
            cells_.push_back({object, {.from = roots_.size() - 1}});
            look_into_cells(SIZE_MAX);
        }
    }

    bool is_first_visit(const HeapCell& cell) {
        if (cell.type != Type::Object) return !cell.is_shared() || seen_.insert(&cell).second;
        const uint32_t id = static_cast<const Object&>(cell).id();
        if (id >= is_object_seen_.size() || is_object_seen_[id]) return false;
        return is_object_seen_[id] = true;
    }

    void look_at(const Value& value, const Step& step) {
        if (is_done_ || !may_lead_to_it(value)) return;
        if (holds_it(value)) is_done_ = take_(describe(step, value)) || ++found_count_ == wanted_.refcount;
        if (value.is_string() || !is_first_visit(value.as_cell())) return;
        if (value.is_reference()) return look_at(value.deref(), step);
        cells_.push_back({&value.as_cell(), step});
    }

    Holder describe(const Step& last, const Value& slot) const {
        std::vector<const Step*> steps{&last};
        while (steps.back()->via != Step::Via::Root) {
            steps.push_back(&cells_[steps.back()->from].step);
        }
        Holder holder = roots_[steps.back()->from]();
        for (size_t index = steps.size() - 1; index-- > 0;) {
            if (holder.path.size() > kLongestPath) holder.path = shortened(holder.path, kLongestKey);
            take_step(holder, *steps[index]);
        }
        holder.slot = &slot;
        return holder;
    }

    void look_into_cells(size_t most) {
        for (; most > 0 && current_ < cells_.size() && !is_done_; --most, ++current_) {
            auto& cell = const_cast<HeapCell&>(*cells_[current_].cell);
            if (cell.type == Type::Array) {
                look_into(static_cast<Array&>(cell));
            } else if (cell.type == Type::Object) {
                look_into(static_cast<Object&>(cell));
            } else {
                static_cast<InternalCell&>(cell).visit_children(*this);
            }
        }
    }

    void look_into(const Array& array, Step::Via via = Step::Via::Element) {
        for (const auto [key, element] : array) {
            look_at(element, {via, current_, key});
        }
        if (!array.is_outdated()) return;
        // It has counts only on what the next version has overwritten.
        for (const UndoLog::Entry& entry : array.undo_log()) {
            const ArrayKey key = array.newest().is_packed() ? ArrayKey(entry.position())
                                 : entry.name != nullptr    ? ArrayKey::verbatim(*entry.name)
                                                            : ArrayKey(entry.index);
            look_at(entry.value, {via, current_, key});
        }
    }

    void look_into(Object& object) {
        for (const Property* property : object.cls().slot_properties) {
            look_at(object.slots()[property->slot],
                    {Step::Via::Property, current_, ArrayKey::verbatim(*property->name), property});
        }
        if (object.dynamic_properties)
            look_into(*object.dynamic_properties.get(), Step::Via::DynamicProperty);
        if (Closure* closure = Closure::of(object)) {
            look_into(*closure);
        } else if (NativeState* state = object.native_state()) {
            state->visit_children(*this);
        }
    }

    void look_into(Closure& closure) {
        for (size_t index = 0; index < closure.variables.size(); ++index) {
            const FunctionDeclaration& source = closure.target.function->declaration;
            look_at(closure.variables[index],
                    {Step::Via::Capture, current_, ArrayKey::verbatim(*source.statics[index].name), nullptr,
                     &source});
        }
        closure.target.visit_children(*this);
    }

    // For what a built-in class keeps.
    void visit(Value& child) override { look_at(child, {Step::Via::Inside, current_}); }

    const HeapCell& wanted_;
    const std::function<bool(const Holder&)>& take_;
    std::vector<RootDescriber> roots_;
    std::vector<Cell> cells_; // In the order in which they are looked into.
    size_t current_ = 0;
    std::unordered_set<const Value*> root_slots_;
    std::unordered_set<const HeapCell*> seen_; // Only those that are shared, and are no objects.
    std::vector<bool> is_object_seen_;
    uint32_t found_count_ = 0;
    bool is_done_ = false;
};

} // namespace

const HeapCell& block_behind(const HeapCell& value) {
    if (value.type == Type::String) return StringView::block_of(static_cast<const String&>(value));
    return value;
}

void search_for_holders(const HeapCell& wanted, const std::function<bool(const Holder&)>& take) {
    HolderSearch(wanted, take).run();
}

} // namespace calf
