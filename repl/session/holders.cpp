#include "repl/session/holders.h"

#include <deque>
#include <unordered_set>
#include <vector>

#include "repl/session/console.h"
#include "repl/session/places.h"
#include "repl/session/value_printer.h"
#include "runtime/binding/function_table.h"
#include "runtime/calls/closure.h"
#include "runtime/classes/class_names.h"
#include "runtime/classes/class_table.h"
#include "runtime/errors/errors.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace {

constexpr size_t kMostHoldersListed = 20;
constexpr size_t kMostCellsSearched = 1'000'000;
constexpr size_t kLongestPath = 200;

// Walks breadth first from everything that has a name, so that each holder gets its shortest path.
class HolderSearch final : private ChildVisitor {
public:
    explicit HolderSearch(const HeapCell& wanted) : wanted_(wanted) {}

    std::vector<std::string> run() {
        for (const Global& global : list_globals()) {
            look_at(global.value, [&] { return fmt::format("${}", global.name); });
        }
        look_at_classes();
        drain();
        look_at_functions();
        drain();
        return found_;
    }

private:
    struct Pending {
        const HeapCell* cell;
        std::string path;
    };

    template <typename Path>
    void look_at(const Value& value, Path path) {
        if (!value.is_counted() || found_.size() == kMostHoldersListed) return;
        if (value.holds(wanted_)) found_.push_back(path());
        if (value.is_string() || seen_.size() == kMostCellsSearched || !seen_.insert(&value.as_cell()).second)
            return;
        if (value.is_reference()) return look_at(value.deref(), path);
        std::string text = path();
        if (text.size() > kLongestPath) text = text.substr(0, text.find_first_of("[-")) + "...";
        pending_.push_back({&value.as_cell(), std::move(text)});
    }

    void look_at_classes() {
        const ArrayRef names = declared_class_names(ClassKind::Class);
        for (const auto [key, name] : *names) {
            const Class& cls = *find_class(name.as_string());
            for (const Property* member : cls.properties) {
                if (member->owner != &cls) continue;
                look_at(member->static_value,
                        [&] { return fmt::format("{}::${}", cls.display_name(), *member->name); });
            }
            for (const ClassConstant* member : cls.constants) {
                if (member->owner != &cls) continue;
                look_at(member->value, [&] {
                    return fmt::format("{}::{}", cls.display_name(), *member->declaration->name);
                });
            }
        }
    }

    void look_at_functions() {
        for (const Function& function : runtime().functions->all()) {
            look_at_statics(function.declaration, function.statics, function.display_name() + "()");
            if (function.executable == nullptr) continue;
            const auto path = [&] {
                return fmt::format("a literal in {}", *function.declaration.unit->file);
            };
            for (const Bytecode* code :
                 {&function.declaration.body, &std::as_const(function.executable->bytecode)}) {
                for (const Value& constant : code->constants) {
                    look_at(constant, path);
                }
            }
        }
    }

    void look_at_statics(const FunctionDeclaration& function, const std::vector<Value>& values,
                         std::string_view owner) {
        for (size_t index = 0; index < values.size(); ++index) {
            look_at(values[index],
                    [&] { return fmt::format("${} in {}", *function.statics[index].name, owner); });
        }
    }

    void drain() {
        for (; !pending_.empty(); pending_.pop_front()) {
            auto& cell = const_cast<HeapCell&>(*pending_.front().cell);
            if (cell.type == Type::Array) {
                look_into(static_cast<Array&>(cell));
            } else if (cell.type == Type::Object) {
                look_into(static_cast<Object&>(cell));
            } else {
                static_cast<InternalCell&>(cell).visit_children(*this);
            }
        }
    }

    const std::string& path() const { return pending_.front().path; }

    void look_into(const Array& array) {
        for (const Array::Entry entry : array) {
            look_at(entry.value, [&] {
                return entry.key.is_int()
                           ? fmt::format("{}[{}]", path(), entry.key.as_int())
                           : fmt::format("{}[{}]", path(), quote_string(entry.key.as_string()));
            });
        }
    }

    void look_into(Object& object) {
        for (const Property* property : object.cls().slot_properties) {
            look_at(object.slots()[property->slot],
                    [&] { return fmt::format("{}->{}", path(), *property->name); });
        }
        for (const Array::Entry entry :
             object.dynamic_properties ? *object.dynamic_properties : *core().empty_array) {
            look_at(entry.value,
                    [&] { return fmt::format("{}->{}", path(), *to_string(entry.key.to_value())); });
        }
        if (Closure* closure = Closure::of(object)) {
            look_at_statics(closure->target.function->declaration, closure->variables, path());
            closure->target.visit_children(*this);
        } else if (NativeState* state = object.native_state()) {
            state->visit_children(*this);
        }
    }

    // For what a built-in class keeps.
    void visit(Value& child) override {
        look_at(child, [&] { return path().starts_with("inside ") ? path() : "inside " + path(); });
    }

    const HeapCell& wanted_;
    std::vector<std::string> found_;
    std::unordered_set<const HeapCell*> seen_;
    std::deque<Pending> pending_;
};

std::string describe_cell(std::string_view title, const HeapCell& cell) {
    const std::vector<std::string> holders = HolderSearch(cell).run();
    std::string text = fmt::format("{}, refcount {}\n", title, cell.refcount);
    for (const std::string& holder : holders) {
        text += fmt::format("  {}\n", holder);
    }
    if (cell.refcount > holders.size()) {
        text += fmt::format("  and {} more{}\n", cell.refcount - holders.size(),
                            holders.size() == kMostHoldersListed ? "" : ", in the engine");
    }
    return text;
}

std::string title_of(const Value& value) {
    if (value.is_array())
        return fmt::format("array of {}", counted(value.peek_array().size(), "element", "elements"));
    if (value.is_string())
        return fmt::format("string of {}", counted(value.as_string().size(), "byte", "bytes"));
    if (value.is_object()) return fmt::format("{}#{}", type_name(value), value.as_object().id());
    return std::string(type_name(value));
}

} // namespace

std::string describe_holders(const Value& place) {
    const std::string binding = place.is_reference() ? describe_cell("reference", place.as_cell()) : "";
    const Value& value = place.deref();
    if (!value.is_counted()) return fmt::format("{}{}, not refcounted\n", binding, title_of(value));
    return binding + describe_cell(title_of(value), value.as_cell());
}

} // namespace calf
