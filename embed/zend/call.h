#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "embed/zend/box.h"
#include "runtime/model/frame.h"

// The two crossings between the engine and an extension's C code. Call::run() enters C, and attempt() comes
// back into the engine from an API function.
namespace calf::zend {

// A borrowed function without parameters.
class Action {
public:
    template <typename Function>
    Action(const Function& function)
        : function_(&function), invoke_([](const void* held) { (*static_cast<const Function*>(held))(); }) {}

    void operator()() const { invoke_(function_); }

private:
    const void* function_;
    void (*invoke_)(const void*);
};

// One stay in C code: a function, a handler, a destructor or a module's hook. It owns all that was lent to
// the extension, and releases that however the stay ends.
class Call {
public:
    // `frame` is that of an extension's function, and null for anything else.
    explicit Call(Frame* frame = nullptr) : frame_(frame) {}
    Call(const Call&) = delete;

    static Call& current();
    // Whether a fatal error or `exit` has ever cut C code short, so that it could not clean up.
    static bool has_bailed_out();

    // What the extension throws is left pending, as is a fatal error or an exit.
    void run(Action body) noexcept;

    uint32_t argument_count() const { return frame_ != nullptr ? frame_->argument_count : 0; }
    // Boxes the argument when it is first asked for. The extension may put another box there.
    zval*& argument(uint32_t position);
    // Its value, without boxing it.
    Value argument_value(uint32_t position);
    void release_arguments();

    // A box that lasts until the call ends.
    zval* lend(Value value);
    // Takes over a count, and drops it when the call ends.
    zval* release_later(zval* z) { return temporaries_.emplace_back(z); }
    // Puts off a release that could run PHP code, or end a pointer that C code holds.
    void pin(Value value) { pinned_.push_back(std::move(value)); }
    void note_seen(const Box& box) { seen_boxes_.push_back(box.id()); }

    // The exception that will be thrown when the call ends, or null.
    zval* exception();
    void add_exception(ObjectRef exception);
    void clear_exception();

    zend_error_handling error_handling{};
    std::unordered_set<const void*> sole_references_seen;
    std::unordered_map<const Object*, HashTable*> property_tables; // Their zvals are among the temporaries.

private:
    struct Argument {
        zval* box = nullptr;
        Link link;
    };

    void guard(Action action) noexcept;
    void clean_up();
    void settle_seen_box(uint32_t id);

    Frame* frame_;
    std::vector<Argument> arguments_;
    std::vector<zval*> temporaries_;
    std::vector<Value> pinned_;
    std::vector<uint32_t> seen_boxes_;
    ObjectRef exception_;
    zval* exception_box_ = nullptr;
    Unwinding stop_ = Unwinding::None;
};

// Runs C code in a call of its own, and throws what that leaves pending.
void run_extension(Action body);

// Runs engine code for an extension, once the engine has seen the extension's changes. Returns false if it
// throws a PHP exception, which then waits in the current call. Only a fatal error or an exit unwinds the C
// frames, as PHP 5's bailout does.
bool attempt(Action action);
// For a handler of Unwind: gives a PHP exception to the current call, and throws anything else again.
void keep_exception();
// How many attempts there have been. While it stays the same, no PHP code has run.
uint64_t attempt_count();

// Drops a count, through attempt() if that could run a destructor.
void release(Value value);
// As release(), but such a value lasts until the call ends: for code that cannot let PHP code in.
void release_quietly(Value value);

} // namespace calf::zend
