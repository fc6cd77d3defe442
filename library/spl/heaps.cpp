// SplHeap, SplMinHeap, SplMaxHeap and SplPriorityQueue.

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "library/spl/spl.h"
#include "library/spl/support.h"
#include "library/standard/arrays/collation.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/heap_vector.h"

namespace calf::spl {
namespace {

// calf 0.1.0 stored a heap as any other object, by its properties, and what it stored must open.
void load_plain_object(Object& heap, const Array& properties) {
    load_members(heap, properties);
    if (const Function* wakeup = heap.cls().find_method("__wakeup")) bound_method(heap, *wakeup)();
}

using arrays::compare_quickly;

enum ExtractFlag : int64_t { kExtractData = 1, kExtractPriority = 2, kExtractBoth = 3 };

struct PlainEntry {
    static constexpr std::string_view kClassName = "SplHeap";
    static constexpr int64_t kDefaultFlags = 0;

    static bool allows_flags(int64_t flags) { return flags == 0; }
    static std::optional<PlainEntry> restore(const Value& extracted) { return PlainEntry{extracted}; }

    Value extract(int64_t /*flags*/) const { return priority; }
    void visit_children(ChildVisitor& visitor) { visitor.visit(priority); }

    Value priority;
};

struct QueueEntry {
    static constexpr std::string_view kClassName = "SplPriorityQueue";
    static constexpr int64_t kDefaultFlags = kExtractData;

    static bool allows_flags(int64_t flags) { return (flags & kExtractBoth) != 0; }

    // From what extract() gives for both parts.
    static std::optional<QueueEntry> restore(const Value& extracted) {
        if (!extracted.is_array() || extracted.as_array().size() != 2) return std::nullopt;
        const Value* data = extracted.as_array().find("data");
        const Value* priority = extracted.as_array().find("priority");
        if (data == nullptr || priority == nullptr) return std::nullopt;
        return QueueEntry{data->deref(), priority->deref()};
    }

    Value extract(int64_t flags) const {
        if (flags != kExtractBoth) return flags == kExtractData ? data : priority;
        ArrayRef both = Array::make_hash(2);
        both->set("data", data);
        both->set("priority", priority);
        return both;
    }

    void visit_children(ChildVisitor& visitor) {
        visitor.visit(data);
        visitor.visit(priority);
    }

    Value data;
    Value priority;
};

int64_t compare_descending(const Value& left, const Value& right) {
    return compare_quickly(right, left);
}

// A binary heap that sifts as PHP's does, so that equal priorities come out in the same order.
template <typename Entry>
class BinaryHeap : public NativeState {
public:
    explicit BinaryHeap(bool least_on_top = false) : least_on_top_(least_on_top) {}
    BinaryHeap(const BinaryHeap& original)
        : NativeState(original),
          entries_(original.entries_),
          flags_(original.flags_),
          least_on_top_(original.least_on_top_),
          is_corrupted_(original.is_corrupted_) {}

    void insert(Entry entry) {
        check_not_corrupted();
        check_not_sifting();
        entries_.emplace_back();
        sift(entry, entries_.size() - 1, &BinaryHeap::sift_up);
    }

    Value extract() {
        check_not_corrupted();
        check_not_sifting();
        if (entries_.empty()) throw_new("RuntimeException", "Can't extract from an empty heap");
        return remove_top().extract(flags_);
    }

    Value top() const {
        check_not_corrupted();
        if (entries_.empty()) throw_new("RuntimeException", "Can't peek at an empty heap");
        return current();
    }

    int64_t count() const { return static_cast<int64_t>(entries_.size()); }
    bool is_empty() const { return entries_.empty(); }
    bool is_corrupted() const { return is_corrupted_; }

    bool recover() {
        is_corrupted_ = false;
        return true;
    }

    int64_t flags() const { return flags_; }

    int64_t set_flags(int64_t flags) {
        if ((flags & kExtractBoth) == 0)
            throw_new("RuntimeException", "Must specify at least one extract flag");
        return flags_ = flags & kExtractBoth;
    }

    // Iterating takes the entries out, so there is nothing to go back to.
    void rewind() {}
    bool valid() const { return !entries_.empty(); }
    Value current() const { return entries_.empty() ? Value() : entries_.front().extract(flags_); }
    int64_t key() const { return count() - 1; }

    void next() {
        check_not_sifting();
        if (!entries_.empty()) remove_top();
    }

    ArrayRef describe() const {
        return debug_info(object(), Entry::kClassName,
                          {{"flags", flags_}, {"isCorrupted", is_corrupted_}, {"heap", listed_entries()}});
    }

    ArrayRef to_serialized_data() const {
        check_not_corrupted();
        if (is_sifting_) throw_new("RuntimeException", "Cannot serialize heap while it is being modified.");
        ArrayRef state = Array::make_hash(2);
        state->set("flags", flags_);
        state->set("heap_elements", listed_entries());
        return Array::list_of({members_of(object()), state});
    }

    void from_serialized_data(const Array& data) {
        check_not_corrupted();
        check_not_sifting();
        if (!data.contains(0)) return load_plain_object(object(), data);
        if (data.size() != 2) refuse_serialized_data();
        load_members(object(), field_of(data, 0, Type::Array).as_array());
        const Array& state = field_of(data, 1, Type::Array).as_array();
        const int64_t flags = field_of(state, "flags", Type::Int).as_int();
        if (!Entry::allows_flags(flags)) refuse_serialized_data();
        flags_ = flags & kExtractBoth;
        for (auto [key, element] : field_of(state, "heap_elements", Type::Array).as_array()) {
            std::optional<Entry> entry = Entry::restore(element.deref());
            if (!entry) refuse_serialized_data();
            insert(std::move(*entry));
        }
    }

    void visit_children(ChildVisitor& visitor) override {
        for (Entry& entry : entries_) {
            entry.visit_children(visitor);
        }
    }

    Ref<ObjectIterator> iterate(bool by_reference) override {
        if (by_reference || overrides_iteration(object())) return nullptr;
        return make_cell<Iterator>(*this);
    }

private:
    // Unlike the current() method, a foreach refuses a corrupted heap.
    struct Iterator final : ForwardingIterator<BinaryHeap> {
        using ForwardingIterator<BinaryHeap>::ForwardingIterator;

        Value current() override { return this->state().top(); }
    };

    ArrayRef listed_entries() const {
        ArrayRef entries = Array::make(entries_.size());
        for (const Entry& entry : entries_) {
            entries->append(entry.extract(kExtractBoth));
        }
        return entries;
    }

    [[noreturn]] void refuse_serialized_data() const {
        throw_new("Exception",
                  fmt::format("Invalid serialization data for {} object", object().cls().display_name()));
    }

    const Value& field_of(const Array& data, const auto& key, Type type) const {
        const Value* field = data.find(key);
        if (field == nullptr || field->type() != type) refuse_serialized_data();
        return *field;
    }

    void check_not_corrupted() const {
        if (is_corrupted_)
            throw_new("RuntimeException", "Heap is corrupted, heap properties are no longer ensured.");
    }

    void check_not_sifting() const {
        if (is_sifting_)
            throw_new("RuntimeException", "Heap cannot be changed when it is already being modified.");
    }

    // Positive if `left` belongs nearer to the top.
    int64_t order(const Entry& left, const Entry& right) {
        if (is_overridden(compare_method_)) return order_by_method(left, right);
        return least_on_top_ ? compare_descending(left.priority, right.priority)
                             : compare_quickly(left.priority, right.priority);
    }

    [[gnu::noinline]] int64_t order_by_method(const Entry& left, const Entry& right) {
        return to_int(bound_method(object(), *compare_method_)(left.priority, right.priority));
    }

    Entry remove_top() {
        Entry top = std::move(entries_.front());
        Entry bottom = std::move(entries_.back());
        entries_.pop_back();
        if (!entries_.empty()) sift(bottom, 0, &BinaryHeap::sift_down);
        return top;
    }

    // Moves a hole to where `entry` belongs, and fills it even if a comparison throws.
    void sift(Entry& entry, size_t hole, void (BinaryHeap::*move_hole)(const Entry&, size_t&)) {
        if (compare_method_ == nullptr) compare_method_ = object().cls().find_method("compare");
        is_sifting_ = true;
        try {
            (this->*move_hole)(entry, hole);
        } catch (const Unwind&) {
            is_corrupted_ = true;
        }
        is_sifting_ = false;
        entries_[hole] = std::move(entry);
        if (is_corrupted_) check_pending();
    }

    void sift_up(const Entry& entry, size_t& hole) {
        while (hole > 0 && order(entries_[(hole - 1) / 2], entry) < 0) {
            move_into(hole, (hole - 1) / 2);
        }
    }

    void sift_down(const Entry& entry, size_t& hole) {
        for (size_t child = 2 * hole + 1; child < entries_.size(); child = 2 * hole + 1) {
            if (order(entry_or(child + 1, entry), entries_[child]) > 0) ++child;
            if (order(entry, entry_or(child, entry)) >= 0 || child == entries_.size()) return;
            move_into(hole, child);
        }
    }

    // The sinking entry still counts as being in the last place, from which it was taken.
    const Entry& entry_or(size_t index, const Entry& sinking) const {
        return index < entries_.size() ? entries_[index] : sinking;
    }

    void move_into(size_t& hole, size_t source) {
        std::construct_at(&entries_[hole], std::move(entries_[source])); // A hole has nothing to release.
        hole = source;
    }

    HeapVector<Entry> entries_;
    const Function* compare_method_ = nullptr;
    int64_t flags_ = Entry::kDefaultFlags;
    bool least_on_top_;
    bool is_corrupted_ = false;
    bool is_sifting_ = false;
};

using PlainHeap = BinaryHeap<PlainEntry>;
using PriorityQueue = BinaryHeap<QueueEntry>;

struct MinHeap : PlainHeap {
    MinHeap() : PlainHeap(true) {}
};

bool insert_value(This self, const Value& value) {
    self.object.native<PlainHeap>().insert({value});
    return true;
}

bool insert_with_priority(This self, const Value& value, const Value& priority) {
    self.object.native<PriorityQueue>().insert({value, priority});
    return true;
}

template <typename State>
constexpr Builtin kSharedHeapMethods[13] = {
    builtin<&State::extract>("tentative extract(): mixed"),
    builtin<&State::top>("tentative top(): mixed"),
    builtin<&State::count>("tentative count(): int"),
    builtin<&State::is_empty>("tentative isEmpty(): bool"),
    builtin<&State::rewind>("tentative rewind(): void"),
    builtin<&State::current>("tentative current(): mixed"),
    builtin<&State::key>("tentative key(): int"),
    builtin<&State::next>("tentative next(): void"),
    builtin<&State::valid>("tentative valid(): bool"),
    builtin<&State::is_corrupted>("tentative isCorrupted(): bool"),
    builtin<&State::describe>("tentative __debugInfo(): array"),
    builtin<&State::to_serialized_data>("tentative __serialize(): array"),
    builtin<&State::from_serialized_data>("tentative __unserialize(array $data): void"),
};

constexpr Builtin kHeapOwnMethods[] = {
    builtin<insert_value>("tentative insert(mixed $value): true"),
    builtin<&PlainHeap::recover>("tentative recoverFromCorruption(): true"),
    abstract_method("protected abstract tentative compare(mixed $value1, mixed $value2): int"),
};

constexpr Builtin kQueueOwnMethods[] = {
    builtin<compare_quickly>("tentative compare(mixed $priority1, mixed $priority2): int"),
    builtin<insert_with_priority>("tentative insert(mixed $value, mixed $priority): true"),
    builtin<&PriorityQueue::recover>("tentative recoverFromCorruption(): true"),
    builtin<&PriorityQueue::set_flags>("tentative setExtractFlags(int $flags): int"),
    builtin<&PriorityQueue::flags>("tentative getExtractFlags(): int"),
};

constexpr auto kHeapMethods = joined(kHeapOwnMethods, kSharedHeapMethods<PlainHeap>);
constexpr auto kPriorityQueueMethods = joined(kQueueOwnMethods, kSharedHeapMethods<PriorityQueue>);

constexpr std::string_view kCompare = "protected tentative compare(mixed $value1, mixed $value2): int";
constexpr Builtin kMinHeapMethods[] = {builtin<compare_descending>(kCompare)};
constexpr Builtin kMaxHeapMethods[] = {builtin<compare_quickly>(kCompare)};

constexpr BuiltinClass kHeapsClasses[] = {
    {.header = "abstract class SplHeap implements Iterator, Countable",
     .methods = kHeapMethods,
     .native = &kLayoutOf<PlainHeap>},
    {.header = "class SplMinHeap extends SplHeap", .methods = kMinHeapMethods, .native = &kLayoutOf<MinHeap>},
    {.header = "class SplMaxHeap extends SplHeap", .methods = kMaxHeapMethods},
    {.header = "class SplPriorityQueue implements Iterator, Countable",
     .members = "const EXTR_BOTH = 3; const EXTR_PRIORITY = 2; const EXTR_DATA = 1;",
     .methods = kPriorityQueueMethods,
     .native = &kLayoutOf<PriorityQueue>},
};

} // namespace

void add_heaps(Library& library) {
    library.add(kHeapsClasses);
}

} // namespace calf::spl
