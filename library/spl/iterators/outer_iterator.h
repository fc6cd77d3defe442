#pragma once

#include <cstdint>
#include <string_view>

#include "library/spl/support.h"

namespace calf::spl {

[[noreturn]] void throw_unconstructed();

// What the getIterator() that `cls` has gives for `aggregate`, which must be a Traversable.
ObjectRef iterator_from(Object& aggregate, const Class& cls);

// Runs `work`. If it throws and `swallows` is set, the exception is dropped and the result is false.
template <typename Work>
bool attempt(bool swallows, Work work) {
    try {
        work();
        return true;
    } catch (const Unwind&) {
        if (!swallows || !take_pending_exception()) throw;
        return false;
    }
}

// The flag with which the recursive iterators pass over an element whose children cannot be had.
inline constexpr int64_t kCatchGetChild = 16;

// The state of an IteratorIterator, and the base of its subclasses' states: an inner iterator, and a copy of
// the element that was last fetched from it.
class OuterIterator : public NativeState {
public:
    OuterIterator() = default;
    OuterIterator(const OuterIterator&) = delete;

    // `class_name` is the built-in class whose constructor runs.
    void construct(std::string_view class_name, Object& inner);
    void check_not_constructed(std::string_view class_name) const;
    void check_constructed() const;

    Value inner_or_null() const;
    void rewind();
    bool valid() const;
    Value key() const;
    Value current() const;
    void next();

    // For the recursive subclasses.
    Value inner_has_children() const { return call_inner("haschildren"); }
    Value inner_children() const { return call_inner("getchildren"); }

    // Null if there is none. A copy, since the code that it runs can replace the inner iterator.
    Ref<ObjectIterator> steps() const;
    bool inner_is_valid() const;
    void rewind_inner();
    void advance_inner();
    // The same, once the copy of the element is dropped.
    void leave_element();
    // Copies the inner iterator's element, which must be there.
    void fetch();
    bool fetch_if_valid();

    void visit_children(ChildVisitor& visitor) override;
    Object* method_delegate() override { return inner_.get(); }

protected:
    void set_inner(Object* inner);
    virtual void forget_element();
    bool is_fetched() const { return !current_.is_undef(); }

    bool is_constructed_ = false;
    ObjectRef inner_;
    Value current_ = Value::undef();
    Value key_ = Value::undef();
    int64_t position_ = 0; // Of the inner iterator, since it was rewound.

private:
    Value call_inner(std::string_view method) const;

    Ref<ObjectIterator> steps_;
};

inline OuterIterator& outer_of(This self) {
    return self.object.native<OuterIterator>();
}

} // namespace calf::spl
