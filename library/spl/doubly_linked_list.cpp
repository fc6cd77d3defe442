// SplDoublyLinkedList, SplQueue and SplStack.

#include <cstdint>
#include <string_view>
#include <utility>

#include "library/spl/spl.h"
#include "library/spl/support.h"
#include "library/spl/value_list.h"
#include "runtime/classes/type_checks.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

enum Mode : int64_t { kDeleting = 1, kBackwards = 2, kDirectionIsFixed = 4 };

// ArrayAccess leaves `$index` without a type, yet PHP takes it as it would an int parameter.
int64_t index_argument(Value index, std::string_view type = "int") {
    if (index.is_int()) return index.as_int();
    if (index.is_null() && !caller_is_strict()) {
        deprecated("{}(): Passing null to parameter #1 ($index) of type int is deprecated",
                   running_function_name());
        check_pending();
        return 0;
    }
    if (!coerce_scalar(index, may_be::kInt, caller_is_strict())) {
        throw_argument_type_error(1, "must be of type {}, {} given", type, value_name(index));
    }
    return index.as_int();
}

[[noreturn]] void throw_out_of_range() {
    throw_new("OutOfRangeException", describe_argument(1) + " is out of range");
}

ValueList::Node& require_node(ValueList::Node* node, std::string_view action) {
    if (node == nullptr)
        throw_new("RuntimeException", fmt::format("Can't {} an empty datastructure", action));
    return *node;
}

// One pass over a list: the object's own, or that of a foreach.
class Traversal {
public:
    explicit Traversal(ValueList& list) : list_(list), cursor_(list) {}

    void rewind(int64_t mode) {
        cursor_.move_to((mode & kBackwards) != 0 ? list_.last() : list_.first());
        index_ = (mode & kBackwards) != 0 ? list_.size() - 1 : 0;
    }

    void advance(int64_t mode) {
        if (!cursor_.is_valid()) return;
        const bool backwards = (mode & kBackwards) != 0;
        const bool deletes = (mode & kDeleting) != 0;
        cursor_.step(backwards);
        if (backwards) --index_;
        if (!backwards && !deletes) ++index_;
        if (deletes && list_.size() > 0) list_.remove(backwards ? *list_.last() : *list_.first(), false);
    }

    void stop_if_at(const ValueList::Node& node) {
        if (cursor_.node() == &node) cursor_.move_to(nullptr);
    }

    bool is_valid() const { return cursor_.is_valid(); }
    Value current() const { return cursor_.node() != nullptr ? cursor_.node()->value.deref() : Value(); }
    int64_t index() const { return index_; }

private:
    ValueList& list_;
    ValueList::Cursor cursor_;
    int64_t index_ = 0;
};

class LinkedList : public NativeState {
public:
    explicit LinkedList(int64_t mode = 0) : mode_(mode) {}
    LinkedList(const LinkedList& original)
        : NativeState(original), list_(original.list_), mode_(original.mode_) {
        traversal_.rewind(0);
    }

    void push(const Value& value) { list_.insert_before(nullptr, value); }
    void unshift(const Value& value) { list_.insert_before(list_.first(), value); }
    Value pop() { return list_.remove(require_node(list_.last(), "pop from"), false).deref(); }
    Value shift() { return list_.remove(require_node(list_.first(), "shift from"), false).deref(); }
    Value top() const { return require_node(list_.last(), "peek at").value.deref(); }
    Value bottom() const { return require_node(list_.first(), "peek at").value.deref(); }
    int64_t count() const { return list_.size(); }
    bool is_empty() const { return list_.size() == 0; }
    ArrayRef to_array() const { return list_.to_array(); }

    void add(int64_t index, const Value& value) {
        list_.insert_before(index == list_.size() ? nullptr : &node_at(index), value);
    }

    bool offset_exists(const Value& index) const { return is_in_range(index_argument(index)); }
    Value offset_get(const Value& index) const { return node_at(index_argument(index)).value.deref(); }

    void offset_set(const Value& index, const Value& value) {
        if (index.is_null()) {
            push(value);
        } else {
            node_at(index_argument(index, "?int")).value = value;
        }
    }

    void offset_unset(const Value& index) {
        ValueList::Node& node = node_at(index_argument(index));
        traversal_.stop_if_at(node);
        list_.remove(node, true);
    }

    int64_t mode() const { return mode_; }

    int64_t set_mode(int64_t mode) {
        if ((mode_ & kDirectionIsFixed) != 0 && ((mode ^ mode_) & kBackwards) != 0) {
            throw_new("RuntimeException",
                      "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen");
        }
        mode_ = (mode & (kDeleting | kBackwards)) | (mode_ & kDirectionIsFixed);
        return mode_;
    }

    void rewind() { traversal_.rewind(mode_); }
    bool valid() const { return traversal_.is_valid(); }
    Value current() const { return traversal_.current(); }
    int64_t key() const { return traversal_.index(); }
    void next() { traversal_.advance(mode_); }
    void previous() { traversal_.advance(mode_ ^ kBackwards); }

    ArrayRef describe() const {
        return debug_info(object(), "SplDoublyLinkedList", {{"flags", mode_}, {"dllist", to_array()}});
    }

    StringRef serialize() const {
        Serializer out;
        out.write(mode_);
        const ArrayRef values = to_array();
        for (auto [index, value] : *values) {
            out.write_raw(":");
            out.write(value);
        }
        return out.take();
    }

    void unserialize(std::string_view text) {
        if (text.empty()) return;
        list_.clear();
        LegacyReader in(text);
        mode_ = in.read(Type::Int).as_int();
        while (in.skip(":")) {
            push(in.read());
        }
        in.expect_end();
        in.finish();
    }

    ArrayRef to_serialized_data() const { return Array::list_of({mode_, to_array(), members_of(object())}); }

    void from_serialized_data(const Array& data) {
        const Array& values = serialized_field(data, 1, Type::Array).as_array();
        const Array& members = serialized_field(data, 2, Type::Array).as_array();
        mode_ = serialized_field(data, 0, Type::Int).as_int();
        for (auto [index, value] : values) {
            push(value);
        }
        load_members(object(), members);
    }

    bool write_element(const Value* offset, Value& value) override {
        if (offset != nullptr || is_overridden(object().cls().interface_methods.offset_set)) return false;
        push(value);
        return true;
    }

    void visit_children(ChildVisitor& visitor) override { list_.visit_children(visitor); }

    Ref<ObjectIterator> iterate(bool by_reference) override {
        if (by_reference || overrides_iteration(object())) return nullptr;
        return make_cell<Iterator>(*this);
    }

private:
    // A foreach has a position of its own, and keeps the mode that it started with.
    class Iterator final : public StateIterator<LinkedList> {
    public:
        explicit Iterator(LinkedList& owner)
            : StateIterator(owner), traversal_(owner.list_), mode_(owner.mode_) {}

        void rewind() override { traversal_.rewind(mode_); }
        bool valid() override { return traversal_.is_valid(); }
        Value current() override { return traversal_.current(); }
        Value key() override { return traversal_.index(); }
        void next() override { traversal_.advance(mode_); }

    private:
        Traversal traversal_;
        int64_t mode_;
    };

    bool is_in_range(int64_t index) const { return index >= 0 && index < list_.size(); }

    // Indexes count in the direction of iteration.
    ValueList::Node& node_at(int64_t index) const {
        if (!is_in_range(index)) throw_out_of_range();
        return list_.at((mode_ & kBackwards) != 0 ? list_.size() - 1 - index : index);
    }

    ValueList list_;
    Traversal traversal_{list_};
    int64_t mode_;
};

struct Queue : LinkedList {
    Queue() : LinkedList(kDirectionIsFixed) {}
};

struct Stack : LinkedList {
    Stack() : LinkedList(kDirectionIsFixed | kBackwards) {}
};

constexpr Builtin kListMethods[] = {
    builtin<&LinkedList::add>("tentative add(int $index, mixed $value): void"),
    builtin<&LinkedList::pop>("tentative pop(): mixed"),
    builtin<&LinkedList::shift>("tentative shift(): mixed"),
    builtin<&LinkedList::push>("tentative push(mixed $value): void"),
    builtin<&LinkedList::unshift>("tentative unshift(mixed $value): void"),
    builtin<&LinkedList::top>("tentative top(): mixed"),
    builtin<&LinkedList::bottom>("tentative bottom(): mixed"),
    builtin<&LinkedList::describe>("tentative __debugInfo(): array"),
    builtin<&LinkedList::count>("tentative count(): int"),
    builtin<&LinkedList::is_empty>("tentative isEmpty(): bool"),
    builtin<&LinkedList::set_mode>("tentative setIteratorMode(int $mode): int"),
    builtin<&LinkedList::mode>("tentative getIteratorMode(): int"),
    builtin<&LinkedList::offset_exists>("tentative offsetExists($index): bool"),
    builtin<&LinkedList::offset_get>("tentative offsetGet($index): mixed"),
    builtin<&LinkedList::offset_set>("tentative offsetSet($index, mixed $value): void"),
    builtin<&LinkedList::offset_unset>("tentative offsetUnset($index): void"),
    builtin<&LinkedList::rewind>("tentative rewind(): void"),
    builtin<&LinkedList::current>("tentative current(): mixed"),
    builtin<&LinkedList::key>("tentative key(): int"),
    builtin<&LinkedList::previous>("tentative prev(): void"),
    builtin<&LinkedList::next>("tentative next(): void"),
    builtin<&LinkedList::valid>("tentative valid(): bool"),
    builtin<&LinkedList::unserialize>("tentative unserialize(string $data): void"),
    builtin<&LinkedList::serialize>("tentative serialize(): string"),
    builtin<&LinkedList::to_array>("tentative toArray(): array"),
    builtin<&LinkedList::to_serialized_data>("tentative __serialize(): array"),
    builtin<&LinkedList::from_serialized_data>("tentative __unserialize(array $data): void"),
};

constexpr Builtin kQueueMethods[] = {
    builtin<&LinkedList::push>("tentative enqueue(mixed $value): void"),
    builtin<&LinkedList::shift>("tentative dequeue(): mixed"),
};

constexpr BuiltinClass kDoublyLinkedListClasses[] = {
    {.header = "class SplDoublyLinkedList implements Iterator, Countable, ArrayAccess, Serializable",
     .members =
         "const IT_MODE_LIFO = 2; const IT_MODE_FIFO = 0; const IT_MODE_DELETE = 1; const IT_MODE_KEEP = 0;",
     .methods = kListMethods,
     .native = &kLayoutOf<LinkedList>},
    {.header = "class SplQueue extends SplDoublyLinkedList",
     .methods = kQueueMethods,
     .native = &kLayoutOf<Queue>},
    {.header = "class SplStack extends SplDoublyLinkedList", .native = &kLayoutOf<Stack>},
};

} // namespace

void add_doubly_linked_list(Library& library) {
    library.add(kDoublyLinkedListClasses);
}

} // namespace calf::spl
