#include "library/spl/iterators/tree_walk.h"

#include <algorithm>
#include <utility>

#include "runtime/limits/interrupts.h"
#include "runtime/operations/conversions.h"

namespace calf::spl {
namespace {

// A loop that ends early lets go of the children that it was in.
class TreeLoop final : public ForwardingIterator<TreeWalk> {
public:
    using ForwardingIterator::ForwardingIterator;

    ~TreeLoop() override {
        if (has_state()) state().drop_children();
    }
};

} // namespace

TreeWalk::~TreeWalk() {
    drop_children();
}

ObjectRef TreeWalk::root_from(Object& traversable) {
    const Class& cls = traversable.cls();
    return cls.interface_methods.get_iterator != nullptr ? iterator_from(traversable, cls)
                                                         : ObjectRef(traversable);
}

void TreeWalk::construct(Object& traversable, int64_t mode, int64_t flags) {
    const ObjectRef root = root_from(traversable);
    if (!is_instance_of(*root, "RecursiveIterator")) {
        throw_new("InvalidArgumentException",
                  "An instance of RecursiveIterator or IteratorAggregate creating it is required");
    }
    const HeapVector<Level> earlier = std::exchange(levels_, {});
    mode_ = mode;
    flags_ = flags;
    max_depth_ = kAnyDepth;
    is_iterating_ = false;
    find_hooks();
    push(*root);
}

void TreeWalk::find_hooks() {
    const auto find = [this](std::string_view name) {
        const Function* method = object().cls().find_method(name);
        return is_overridden(method) ? method : nullptr;
    };
    hooks_ = {find("beginiteration"), find("enditeration"), find("callhaschildren"), find("callgetchildren"),
              find("beginchildren"),  find("endchildren"),  find("nextelement")};
}

Value TreeWalk::call_hook(const Function* hook) {
    return hook != nullptr ? bound_method(object(), *hook)() : Value();
}

TreeWalk::Level& TreeWalk::top() {
    if (levels_.empty()) throw_unconstructed();
    return levels_.back();
}

void TreeWalk::push(Object& iterator) {
    levels_.push_back({iterator, calf::iterate(iterator)});
}

void TreeWalk::pop() {
    const Level left = std::move(levels_.back()); // Freed last, since a destructor may run.
    levels_.pop_back();
}

void TreeWalk::drop_children() {
    while (depth() > 0) {
        pop();
    }
}

void TreeWalk::rewind() {
    while (depth() > 0) {
        pop();
        call_hook(hooks_.end_children);
    }
    top().task = Task::Check;
    steps()->rewind();
    if (!std::exchange(is_iterating_, true)) call_hook(hooks_.begin_iteration);
    next();
}

bool TreeWalk::valid() {
    if (levels_.empty()) return false;
    for (int64_t level = depth(); level >= 0; level = std::min(level - 1, depth())) {
        const Ref<ObjectIterator> level_steps = levels_[level].steps;
        if (level_steps->valid()) return true;
    }
    if (std::exchange(is_iterating_, false)) call_hook(hooks_.end_iteration);
    return false;
}

void TreeWalk::next() {
    while (!do_task()) {
        check_interrupt();
        check_pending();
    }
}

bool TreeWalk::do_task() {
    switch (top().task) {
    case Task::Advance:
        attempt(catches(), [this] { steps()->next(); });
        return check_element();
    case Task::Check:
        return check_element();
    case Task::Classify:
        return classify();
    case Task::YieldParent:
        top().task = mode_ == kSelfFirst ? Task::Descend : Task::Advance;
        call_hook(hooks_.next_element);
        return true;
    case Task::Descend:
        descend();
        return false;
    }
    return true;
}

bool TreeWalk::check_element() {
    if (steps()->valid()) {
        top().task = Task::Classify;
        return false;
    }
    if (depth() == 0) return true;
    attempt(catches(), [this] { call_hook(hooks_.end_children); });
    if (depth() > 0) pop();
    return false;
}

bool TreeWalk::classify() {
    top().task = Task::Advance;
    bool is_parent = false;
    attempt(catches(), [&] {
        is_parent = to_bool(hooks_.has_children != nullptr ? call_hook(hooks_.has_children) : has_children());
    });
    const bool may_descend = max_depth_ == kAnyDepth || depth() < max_depth_;
    if (is_parent && may_descend && mode_ >= kLeavesOnly && mode_ <= kChildFirst) {
        top().task = mode_ == kSelfFirst ? Task::YieldParent : Task::Descend;
        return false;
    }
    top().task = Task::Advance;
    if (is_parent && mode_ == kLeavesOnly) return false;
    attempt(catches(), [this] { call_hook(hooks_.next_element); });
    return true;
}

void TreeWalk::descend() {
    Value child;
    const auto ask = [&] {
        child = hooks_.get_children != nullptr ? call_hook(hooks_.get_children) : children();
    };
    if (!attempt(catches(), ask)) {
        top().task = Task::Advance;
        return;
    }
    if (!child.is_object() || !is_instance_of(child.as_object(), "RecursiveIterator")) {
        throw_new("UnexpectedValueException",
                  "Objects returned by RecursiveIterator::getChildren() must implement RecursiveIterator");
    }
    top().task = mode_ == kChildFirst ? Task::YieldParent : Task::Advance;
    push(child.as_object());
    steps()->rewind();
    attempt(catches(), [this] { call_hook(hooks_.begin_children); });
}

Value TreeWalk::iterator_at(std::optional<int64_t> level) {
    if (level && (*level < 0 || *level > depth())) return {};
    if (levels_.empty()) throw_unconstructed();
    return levels_[level.value_or(depth())].iterator;
}

Value TreeWalk::has_children() {
    return levels_.empty() ? Value(false) : bound_method(*innermost(), "haschildren")();
}

OrFalse<int64_t> TreeWalk::max_depth() const {
    if (max_depth_ == kAnyDepth) return std::nullopt;
    return max_depth_;
}

void TreeWalk::set_max_depth(int64_t depth) {
    if (depth < kAnyDepth) throw_argument_value_error(1, "must be greater than or equal to -1");
    max_depth_ = std::min<int64_t>(depth, INT32_MAX);
}

void TreeWalk::visit_children(ChildVisitor& visitor) {
    for (Level& level : levels_) {
        visitor.visit(level.iterator);
        visitor.visit(level.steps);
    }
}

Ref<ObjectIterator> TreeWalk::iterate(bool by_reference) {
    if (by_reference || overrides_iteration(object())) return nullptr;
    if (levels_.empty()) throw_error("Object is not initialized");
    return make_cell<TreeLoop>(*this);
}

void TreeWalk::check_method_call() {
    if (levels_.empty())
        throw_error("The {} instance wasn't initialized properly", object().cls().display_name());
}

} // namespace calf::spl
