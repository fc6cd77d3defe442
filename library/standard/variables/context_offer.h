#pragma once

#include <memory>
#include <utility>

#include "runtime/model/runtime.h"

namespace calf {

// Offers the context of a serialize() or unserialize() to the calls nested in a method of Serializable, for
// as long as this lives. Other user code, such as __sleep() or an autoloader, finds no offer.
template <typename Context>
class ContextOffer {
public:
    explicit ContextOffer(Context& context) { offered() = &context; }
    ContextOffer(const ContextOffer&) = delete;
    ~ContextOffer() { offered() = nullptr; }

    // Takes the offered context, or else makes one in `own`.
    static Context* take_or_make(std::unique_ptr<Context>& own) {
        if (offered() != nullptr) return static_cast<Context*>(std::exchange(offered(), nullptr));
        own = std::make_unique<Context>();
        return own.get();
    }
    // Puts back one that was taken, for the next nested call.
    static void give_back(Context& context) { offered() = &context; }

private:
    static void*& offered() { return core().offered_contexts[Context::kOfferSlot]; }
};

} // namespace calf
