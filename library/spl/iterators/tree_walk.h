#pragma once

#include <cstdint>
#include <optional>

#include "library/spl/iterators/outer_iterator.h"
#include "runtime/values/heap_vector.h"

namespace calf::spl {

// The state of a RecursiveIteratorIterator: the iterators from the root down to the current element.
// A subclass's hooks may move the walk, so nothing here keeps hold of a level while PHP code runs.
class TreeWalk : public NativeState {
public:
    TreeWalk() = default;
    TreeWalk(const TreeWalk&) = delete;
    ~TreeWalk() override;

    // `traversable` itself, or what it gives if it is an IteratorAggregate.
    static ObjectRef root_from(Object& traversable);
    void construct(Object& traversable, int64_t mode, int64_t flags);

    void rewind();
    bool valid();
    Value key() { return steps()->key().deref(); }
    Value current() { return steps()->current().deref(); }
    void next();

    int64_t depth() const { return levels_.empty() ? 0 : std::ssize(levels_) - 1; }
    Value iterator_at(std::optional<int64_t> level);
    ObjectRef innermost() { return top().iterator; }
    Value has_children();
    Value children() { return bound_method(*innermost(), "getchildren")(); }
    OrFalse<int64_t> max_depth() const;
    void set_max_depth(int64_t depth);
    // Goes back to the root's level, and calls no hook.
    void drop_children();

    void visit_children(ChildVisitor& visitor) override;
    Ref<ObjectIterator> iterate(bool by_reference) override;
    void check_method_call() override;
    Object* method_delegate() override { return levels_.empty() ? nullptr : top().iterator.get(); }

protected:
    int64_t flags() const { return flags_; }

private:
    enum Mode : int64_t { kLeavesOnly, kSelfFirst, kChildFirst };
    // What a level does when the walk next moves.
    enum class Task : uint8_t { Advance, Check, Classify, YieldParent, Descend };

    struct Level {
        ObjectRef iterator;
        Ref<ObjectIterator> steps;
        Task task = Task::Check;
    };

    // Each is null unless a script's subclass overrides it.
    struct Hooks {
        const Function* begin_iteration = nullptr;
        const Function* end_iteration = nullptr;
        const Function* has_children = nullptr;
        const Function* get_children = nullptr;
        const Function* begin_children = nullptr;
        const Function* end_children = nullptr;
        const Function* next_element = nullptr;
    };

    static constexpr int64_t kAnyDepth = -1;

    Level& top();
    Ref<ObjectIterator> steps() { return top().steps; }
    bool catches() const { return (flags_ & kCatchGetChild) != 0; }
    void find_hooks();
    Value call_hook(const Function* hook);
    void push(Object& iterator);
    void pop();

    // These three tell whether the walk has come to rest.
    bool do_task();
    bool check_element();
    bool classify();
    void descend();

    HeapVector<Level> levels_;
    Hooks hooks_;
    int64_t mode_ = kLeavesOnly;
    int64_t flags_ = 0;
    int64_t max_depth_ = kAnyDepth;
    bool is_iterating_ = false;
};

} // namespace calf::spl
