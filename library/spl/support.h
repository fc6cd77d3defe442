#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "library/core/introspection.h"
#include "library/standard/variables/serialization.h"
#include "runtime/binding/builtin.h"
#include "runtime/classes/instances.h"
#include "runtime/model/class.h"

// What the SPL classes share.
namespace calf::spl {

// One table of methods from several, for classes that share some.
template <size_t... Sizes>
constexpr std::array<Builtin, (Sizes + ...)> joined(const Builtin (&... tables)[Sizes]) {
    std::array<Builtin, (Sizes + ...)> all;
    auto end = all.begin();
    ((end = std::copy_n(tables, Sizes, end)), ...);
    return all;
}

// Whether a script's subclass has replaced this method. Fast paths that bypass the method must not be taken
// then.
inline bool is_overridden(const Function* method) {
    return !method->is_builtin();
}
bool overrides_iteration(const Object& object);

// Answers `$object[$offset]` with State's offset_get(), offset_set() and offset_unset(), with no PHP call,
// where a subclass has not overridden the method and State::takes_directly() accepts the offset.
template <typename State>
class ElementAccess : public NativeState {
public:
    std::optional<Value> read_element(const Value* offset) override {
        if (!can_bypass(methods().offset_get, offset)) return std::nullopt;
        return self().offset_get(*offset);
    }

    bool write_element(const Value* offset, Value& value) override {
        if (!can_bypass(methods().offset_set, offset)) return false;
        self().offset_set(*offset, value);
        return true;
    }

    bool unset_element(const Value& offset) override {
        if (!can_bypass(methods().offset_unset, &offset)) return false;
        self().offset_unset(offset);
        return true;
    }

protected:
    const Class::InterfaceMethods& methods() const { return object().cls().interface_methods; }
    bool has_plain_elements() const {
        return object().cls().is_builtin() ||
               (!is_overridden(methods().offset_get) && !is_overridden(methods().offset_set));
    }

private:
    State& self() { return static_cast<State&>(*this); }

    static bool can_bypass(const Function* method, const Value* offset) {
        return offset != nullptr && !is_overridden(method) && State::takes_directly(*offset);
    }
};

// A foreach over an object whose native state is a State. It keeps the object alive.
template <typename State>
class StateIterator : public ObjectIterator {
public:
    explicit StateIterator(const State& state) : object_(state.object()) {}

    void visit_children(ChildVisitor& visitor) override { visitor.visit(object_); }

protected:
    // False once the collector has taken the object away.
    bool has_state() const { return static_cast<bool>(object_); }
    State& state() const { return object_->native<State>(); }

private:
    ObjectRef object_;
};

// A foreach that moves the object's own position, as calling its methods would.
template <typename State>
class ForwardingIterator : public StateIterator<State> {
public:
    using StateIterator<State>::StateIterator;

    void rewind() override { this->state().rewind(); }
    bool valid() override { return this->state().valid(); }
    Value current() override { return this->state().current(); }
    Value key() override { return this->state().key(); }
    void next() override { this->state().next(); }
};

// As `new`, whatever the constructor's visibility.
template <typename... Arguments>
ObjectRef construct_instance(const Class& cls, Arguments&&... arguments) {
    ObjectRef instance = instantiate(cls);
    bound_method(*instance, *cls.magic.construct)(std::forward<Arguments>(arguments)...);
    return instance;
}

// The class that an argument names, which must be or extend `base`.
const Class& subclass_argument(std::string_view name, uint32_t number, const Class& base,
                               bool is_nullable = false);

// The key of a private property in a list of an object's properties.
std::string private_name(std::string_view class_name, std::string_view name);

struct DebugField {
    std::string_view name;
    Value value;
};

// The object's properties, then `fields` as if they were private properties of `class_name`.
ArrayRef debug_info(const Object& object, std::string_view class_name,
                    std::initializer_list<DebugField> fields);

// Restores the properties that __serialize() took with members_of().
void load_members(Object& object, const Array& members);

// The element of the data that __unserialize() got, which must be there and have this type.
const Value& serialized_field(const Array& data, int64_t index, Type type);
[[noreturn]] void throw_ill_typed_data();

// Reads the text that the unserialize() method of Serializable gets. Each step throws if the text is
// malformed.
class LegacyReader {
public:
    explicit LegacyReader(std::string_view text) : reader_(text), size_(text.size()) {}

    Value read();
    Value read(Type type);
    // As read(), if the value's type is spelled by one of these letters.
    Value read_one_of(std::string_view letters);
    bool skip(std::string_view text) { return reader_.skip(text); }
    void expect(std::string_view text);
    void expect_end() const;
    // The "m:" part that ends most formats.
    void read_members(Object& object);
    void finish() { reader_.finish(); }
    [[noreturn]] void fail() const;

private:
    Unserializer reader_;
    size_t size_;
};

} // namespace calf::spl
