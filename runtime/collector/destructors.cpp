#include "runtime/collector/destructors.h"

#include <deque>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/model/coroutines.h"
#include "runtime/model/runtime.h"

namespace calf {
namespace {

Value destruct_in_this_fiber(Frame& frame);

// It belongs to the engine, since a suspended destructor outlasts its collection.
struct DestructorQueue {
    // One destructor can free the other objects, and their ids can be reused, so those that wait are marked.
    std::deque<uint32_t> ids;
    std::vector<ObjectRef>* orphans = nullptr;
    // Counts the fibers that have stopped. One that is resumed after its turn has no more part in the work.
    uint64_t turn = 0;

    FunctionDeclaration declaration{.name = runtime().intern("gc_destructor_fiber"),
                                    .native = destruct_in_this_fiber};
    Function fiber_function{declaration, nullptr};
};

void destruct_next(DestructorQueue& queue) noexcept {
    Object* object = runtime().objects.at(queue.ids.front());
    queue.ids.pop_front();
    if (object == nullptr || object->color != Color::AwaitingDestructor) return;
    object->color = Color::Touched;
    if (object->refcount == 0) return;
    const uint64_t turn = queue.turn;
    ObjectRef held = *object;
    object->destruct();
    if (queue.turn == turn && !object->is_shared()) queue.orphans->push_back(std::move(held));
}

// It stops at an exception, which the next destructor would take along if that suspended.
Value destruct_in_this_fiber(Frame& /*frame*/) {
    auto& queue = runtime().state<DestructorQueue>();
    const uint64_t turn = queue.turn;
    while (queue.turn == turn && !queue.ids.empty() && core().unwinding == Unwinding::None) {
        destruct_next(queue);
    }
    check_pending();
    return {};
}

// False if the fiber could not start, or the script is ending.
bool destruct_in_new_fiber(DestructorQueue& queue) noexcept {
    const size_t waiting = queue.ids.size();
    ObjectRef earlier = take_pending_exception();
    ObjectRef fiber = core().fiber->native<AbstractFiber>().spawn({.function = &queue.fiber_function});
    ++queue.turn;
    fiber = nullptr; // If it is suspended and nothing else holds it, it is unwound here.

    ObjectRef thrown = take_pending_exception();
    if (core().unwinding != Unwinding::None) return false;
    if (earlier) set_pending_exception(std::move(earlier));
    if (thrown) set_pending_exception(std::move(thrown));
    return queue.ids.size() < waiting;
}

} // namespace

void run_destructors(const std::vector<Object*>& objects, std::vector<ObjectRef>& orphans) noexcept {
    auto& queue = runtime().state<DestructorQueue>();
    queue.orphans = &orphans;
    for (Object* object : objects) {
        object->color = Color::AwaitingDestructor;
        queue.ids.push_back(object->id());
    }
    bool uses_fibers = core().fiber != nullptr && core().unwinding <= Unwinding::Exception;
    while (!queue.ids.empty()) {
        if (uses_fibers) {
            uses_fibers = destruct_in_new_fiber(queue);
        } else {
            destruct_next(queue);
        }
    }
}

} // namespace calf
