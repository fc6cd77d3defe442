#pragma once

#include <new>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/model/frame.h"
#include "runtime/model/native_state.h"

// A built-in is a plain C++ function and its PHP signature:
//
//     StringRef str_repeat(std::string_view text, int64_t times);
//     constexpr Builtin kRepeatingFunctions[] = {
//         builtin<str_repeat>("str_repeat(string $string, int $times): string"),
//     };
//
// The call sequence counts, checks and coerces the arguments, binds names and fills in defaults, all from the
// signature. The template only unpacks the slots:
//
//     PHP parameter               C++ parameter
//     int, float, bool            int64_t, double, bool
//     string                      std::string_view or const String&
//     array                       const Array&
//     string, array, to reuse     StringRef, ArrayRef: unshared if the caller moved it
//     object, or a class          Object&
//     callable                    Callable, or const Callable&
//     mixed, a union, no type     const Value&, or Value to move from the slot
//     &$x                         Reference&; the signature's type is checked, but nothing is coerced
//     &$x = null                  Reference*, null if not passed
//     nullable, or = UNKNOWN      std::optional<T>, const String*, const Array*, Object*
//     mixed, = UNKNOWN            const Value&, Undef if not passed
//     ...$rest                    Arguments
//     none                        Frame&, the built-in's own; This, a method's object; and Caller
//
// The result is void, anything that a Value is made from, or OrFalse or OrNull of that. A method may also be
// a member function of its class's NativeState.
//
// A default is a literal, `[]`, constants joined by `|`, UNKNOWN, or an enum case, which arrives as UNKNOWN
// does. `&?$x` prefers a reference. A method's signature may start with a visibility, `static`, `final`,
// `abstract` and `tentative` (its return type is). Attributes come last, and each call of a function with
// `#[Deprecated(since: '8.5', message: 'use another')]` warns.
namespace calf {

using Arguments = std::span<Value>;

struct This {
    Object& object;
};

// The nearest user code. A built-in that takes this cannot be called through a value.
struct Caller {
    Frame* frame; // Null if there is none.
};

template <typename T>
struct OrFalse : std::optional<T> {
    using std::optional<T>::optional;
};

template <typename T>
using OrNull = std::optional<T>;

// The one op that a call with this many arguments compiles to.
struct Intrinsic {
    Opcode opcode = Opcode::NOP;
    uint32_t extended = 0;
    uint32_t argument_count = 1;
};

struct Builtin {
    // The twins for one argument, for two, and so on.
    template <FramelessFunction... Twins>
    constexpr Builtin frameless() const {
        Builtin result = *this;
        result.twins = kTwins<Twins...>;
        return result;
    }
    // The numbers of arguments with which PHP calls it without a frame, which shows in when it reads them.
    constexpr Builtin frameless_in_php(uint8_t fewest, uint8_t most) const {
        Builtin result = *this;
        result.php_frameless_counts = static_cast<uint8_t>((2 << most) - (1 << fewest));
        return result;
    }
    constexpr bool is_frameless_in_php(size_t count) const {
        return count < 8 && (php_frameless_counts >> count & 1) != 0;
    }
    constexpr Builtin compiled_to(Intrinsic op) const {
        Builtin result = *this;
        result.intrinsic = op;
        return result;
    }

    template <FramelessFunction... Twins>
    static constexpr std::array<FramelessFunction, sizeof...(Twins)> kTwins = {Twins...};

    std::string_view signature;
    NativeFunction function = nullptr; // Null for an abstract method.
    uint8_t traits = 0;
    uint8_t php_frameless_counts = 0; // A bit for each.
    Intrinsic intrinsic;
    // For each C++ parameter that stands for a PHP one, the types that it can unpack.
    std::span<const TypeMask> accepted_types;
    std::span<const FramelessFunction> twins;
};

namespace binding {

Callable callable_argument(Frame& frame, uint32_t position);
Value warn_and_call(Frame& frame);

template <TypeMask Accepted>
struct TakesSlot {
    static constexpr bool kTakesSlot = true;
    static constexpr TypeMask kAccepted = Accepted;
    static constexpr uint8_t kTraits = 0;
};

struct TakesNoSlot : TakesSlot<0> {
    static constexpr bool kTakesSlot = false;
};

inline constexpr TypeMask kAbsent = may_be::kNull | may_be::kUndef;
inline constexpr TypeMask kAnything = ~TypeMask{0};

template <typename T>
struct Unpack;

template <>
struct Unpack<int64_t> : TakesSlot<may_be::kInt> {
    static int64_t from(Frame& frame, uint32_t at) { return frame.slots()[at].as_int(); }
};

template <>
struct Unpack<double> : TakesSlot<may_be::kFloat> {
    static double from(Frame& frame, uint32_t at) { return frame.slots()[at].as_float(); }
};

template <>
struct Unpack<bool> : TakesSlot<may_be::kBool> {
    static bool from(Frame& frame, uint32_t at) { return frame.slots()[at].is_true(); }
};

template <>
struct Unpack<const String&> : TakesSlot<may_be::kString> {
    static const String& from(Frame& frame, uint32_t at) { return frame.slots()[at].as_string(); }
};

template <>
struct Unpack<std::string_view> : Unpack<const String&> {};

template <>
struct Unpack<const Array&> : TakesSlot<may_be::kArray> {
    static const Array& from(Frame& frame, uint32_t at) { return frame.slots()[at].as_array(); }
};

template <>
struct Unpack<Object&> : TakesSlot<may_be::kObject> {
    static Object& from(Frame& frame, uint32_t at) { return frame.slots()[at].as_object(); }
};

template <>
struct Unpack<Reference&> : TakesSlot<may_be::kReference> {
    static Reference& from(Frame& frame, uint32_t at) { return frame.slots()[at].as_reference(); }
};

// The slot keeps an empty stand-in, so that a trace still shows the argument's type.
template <typename Cell>
struct Unpack<Ref<Cell>> : TakesSlot<mask_of(Cell::kType)> {
    static Ref<Cell> from(Frame& frame, uint32_t at) {
        Value& slot = frame.slots()[at];
        if (slot.as_cell().is_shared()) return slot.as<Cell>();
        Ref<Cell> taken = slot.take<Cell>();
        slot.initialize(Cell::empty());
        return taken;
    }
};

template <>
struct Unpack<const Value&> : TakesSlot<kAnything> {
    static const Value& from(Frame& frame, uint32_t at) { return frame.slots()[at]; }
};

template <>
struct Unpack<Value> : TakesSlot<kAnything> {
    static Value from(Frame& frame, uint32_t at) {
        Value& slot = frame.slots()[at];
        return at < frame.argument_count ? Value(std::move(slot)) : Value(slot); // A default is only lent.
    }
};

template <>
struct Unpack<Callable> : TakesSlot<may_be::kCallable> {
    static Callable from(Frame& frame, uint32_t at) { return callable_argument(frame, at); }
};

template <>
struct Unpack<const Callable&> : Unpack<Callable> {};

template <typename T>
struct Unpack<std::optional<T>> : TakesSlot<Unpack<T>::kAccepted | kAbsent> {
    static std::optional<T> from(Frame& frame, uint32_t at) {
        if (!frame.slots()[at].is_set()) return std::nullopt;
        return Unpack<T>::from(frame, at);
    }
};

template <typename T>
struct Unpack<const std::optional<T>&> : Unpack<std::optional<T>> {};

template <typename T>
struct Unpack<T*> : TakesSlot<Unpack<T&>::kAccepted | kAbsent> {
    static T* from(Frame& frame, uint32_t at) {
        return frame.slots()[at].is_set() ? &Unpack<T&>::from(frame, at) : nullptr;
    }
};

template <>
struct Unpack<Arguments> : TakesSlot<kAnything> {
    static Arguments from(Frame& frame, uint32_t at) {
        return {frame.slots() + at, frame.argument_count > at ? frame.argument_count - at : 0};
    }
};

template <>
struct Unpack<Frame&> : TakesNoSlot {
    static Frame& from(Frame& frame, uint32_t /*at*/) { return frame; }
};

template <>
struct Unpack<Caller> : TakesNoSlot {
    static constexpr uint8_t kTraits = kSeesCaller;
    static Caller from(Frame& /*frame*/, uint32_t /*at*/) { return {user_frame()}; }
};
template <>
struct Unpack<This> : TakesNoSlot {
    static This from(Frame& frame, uint32_t /*at*/) { return {frame.self.as_object()}; }
};

template <typename T>
Value pack(T&& result) {
    return Value(std::forward<T>(result));
}

template <typename T>
Value pack(OrFalse<T>&& result) {
    return result ? Value(std::move(*result)) : Value(false);
}

template <typename T>
Value pack(OrNull<T>&& result) {
    return result ? Value(std::move(*result)) : Value();
}

// `State` is void for a free function.
template <auto Target, typename State, typename Result, typename... Parameters>
struct Binder {
    static constexpr uint8_t kTraits = (Unpack<Parameters>::kTraits | ... | 0);
    static constexpr size_t kSlotCount = (size_t{Unpack<Parameters>::kTakesSlot} + ... + 0);

    static constexpr uint32_t slot_of(size_t parameter) {
        constexpr bool kTakesSlot[] = {Unpack<Parameters>::kTakesSlot..., false};
        uint32_t slot = 0;
        for (size_t earlier = 0; earlier < parameter; ++earlier) {
            slot += kTakesSlot[earlier] ? 1 : 0;
        }
        return slot;
    }

    static constexpr std::array<TypeMask, kSlotCount> kAccepted = [] {
        constexpr TypeMask kEach[] = {Unpack<Parameters>::kAccepted..., 0};
        std::array<TypeMask, kSlotCount> accepted{};
        for (size_t parameter = 0; parameter < sizeof...(Parameters); ++parameter) {
            if (kEach[parameter] != 0) accepted[slot_of(parameter)] = kEach[parameter];
        }
        return accepted;
    }();

    template <size_t... Index>
    static Result invoke([[maybe_unused]] Frame& frame, std::index_sequence<Index...> /*indexes*/) {
        if constexpr (std::is_void_v<State>) {
            return Target(Unpack<Parameters>::from(frame, slot_of(Index))...);
        } else {
            State& state = frame.self.as_object().native<State>();
            return (state.*Target)(Unpack<Parameters>::from(frame, slot_of(Index))...);
        }
    }

    static Value call(Frame& frame) {
        if constexpr (std::is_void_v<Result>) {
            invoke(frame, std::index_sequence_for<Parameters...>{});
            return {};
        } else {
            return pack(invoke(frame, std::index_sequence_for<Parameters...>{}));
        }
    }
};

template <auto Target, typename Result, typename... Parameters>
Binder<Target, void, Result, Parameters...> binder_for(Result (*)(Parameters...));
template <auto Target, typename State, typename Result, typename... Parameters>
Binder<Target, State, Result, Parameters...> binder_for(Result (State::*)(Parameters...));
template <auto Target, typename State, typename Result, typename... Parameters>
Binder<Target, State, Result, Parameters...> binder_for(Result (State::*)(Parameters...) const);

} // namespace binding

template <auto Target>
constexpr Builtin builtin(std::string_view signature, uint8_t traits = 0) {
    using Binder = decltype(binding::binder_for<Target>(Target));
    return {.signature = signature,
            .function = &Binder::call,
            .traits = static_cast<uint8_t>(traits | Binder::kTraits),
            .accepted_types = Binder::kAccepted};
}

// For an interface.
constexpr Builtin abstract_method(std::string_view signature) {
    return {signature};
}

} // namespace calf
