#include <algorithm>
#include <bitset>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "library/standard/variables/class_formats.h"
#include "library/standard/variables/context_offer.h"
#include "library/standard/variables/serialization.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/incomplete_class.h"
#include "runtime/classes/instances.h"
#include "runtime/classes/lazy_objects.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/operations/conversions.h"
#include "runtime/support/hash_index.h"
#include "runtime/values/heap_vector.h"
#include "runtime/values/string_builder.h"

namespace calf {

struct SerializeContext {
    static constexpr size_t kOfferSlot = 0;

    static constexpr int64_t kWrittenAsNull = -1;

    // An object or a reference. It is held, so that no address is reused meanwhile.
    struct Identity {
        Value cell;
        int64_t number;
    };

    // Added with the number of the current value, if it is new.
    int64_t& number_of(const Value& cell) {
        constexpr size_t kFewestIndexed = 8;
        const auto is_wanted = [&](const Identity& known) { return known.cell.holds(cell.as_cell()); };
        if (identities.size() < kFewestIndexed) {
            const auto found = std::find_if(identities.begin(), identities.end(), is_wanted);
            if (found != identities.end()) return found->number;
            identities.reserve(kFewestIndexed);
        } else {
            for (; indexed_count < identities.size(); ++indexed_count) {
                index.add(hash_of(identities[indexed_count].cell), indexed_count);
            }
            const auto at =
                index.find(hash_of(cell), [&](uint32_t each) { return is_wanted(identities[each]); });
            if (at) return identities[*at].number;
        }
        identities.push_back({cell, count});
        return identities.back().number;
    }

    static uint32_t hash_of(const Value& cell) {
        constexpr uint64_t kSpread = 0x9e3779b97f4a7c15;
        return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&cell.as_cell()) * kSpread >> 32);
    }

    int64_t count = 0; // Of the values written so far.
    std::vector<Identity> identities;
    HashIndex index;
    size_t indexed_count = 0;
};

namespace {

// The mangled name under which the object has the property that __sleep() named, or null.
StringRef find_sleeping_property(const Class& cls, const Array& properties, const String& name) {
    const std::string_view nul("\0", 1);
    for (const std::string& candidate :
         {std::string(name.view()), fmt::format("{0}{1}{0}{2}", nul, *cls.name, name),
          fmt::format("{0}*{0}{1}", nul, name)}) {
        StringRef mangled = String::make(candidate);
        if (properties.find_name(*mangled) != nullptr) return mangled;
    }
    return nullptr;
}

bool declares_typed_property(const Class& cls, const String& name) {
    const Property* const* property = cls.properties.find(name);
    return property != nullptr && (*property)->is_typed() && !(*property)->modifiers.is_static &&
           !(*property)->is_virtual;
}

void warn_of_bad_sleep(const Class& cls) {
    function_warning(
        "{}::__sleep() should return an array only containing the names of instance-variables to "
        "serialize",
        cls.display_name());
}

ArrayRef properties_to_serialize(Object& object) {
    const Laziness* pending = LazyObject(object).pending();
    const bool stays_lazy = pending != nullptr && pending->stays_lazy_when_serialized;
    return mangled_properties(stays_lazy ? object : object.initialized());
}

ArrayRef select_sleeping_properties(Object& object, const Array& names) {
    const Class& cls = object.cls();
    const ArrayRef properties = properties_to_serialize(object);
    ArrayRef selected = Array::make_hash(names.size());
    for (const auto [key, entry] : names) {
        if (!entry.deref().is_string()) warn_of_bad_sleep(cls);
        const StringRef name = to_string(entry);
        const StringRef mangled = find_sleeping_property(cls, *properties, *name);
        if (!mangled) {
            if (declares_typed_property(cls, *name)) continue; // It is uninitialized.
            function_warning("\"{}\" returned as member variable from __sleep() but does not exist",
                             name->c_str());
        } else if (selected->find_name(*mangled) != nullptr) {
            function_warning("\"{}\" is returned from __sleep() multiple times", name->c_str());
        } else {
            selected->set(ArrayKey::verbatim(*mangled), properties->find_name(*mangled)->deref_if_sole());
        }
    }
    return selected;
}

using SlotSet = std::bitset<256>;

// A property that __sleep() named. All are copied first, since writing one can run code that changes the
// others.
struct SlotCopy {
    SlotCopy(const ClassFormat::Member& copied, const Value& slot)
        : member(&copied), value(slot.deref_if_sole()) {}

    const ClassFormat::Member* member;
    Value value;
};
using SlotCopies = HeapVector<SlotCopy>;

// Whether all that is to be written of it stands in slots, which fit a SlotSet.
bool has_only_slots(const Object& object) {
    const Class& cls = object.cls();
    return !object.dynamic_properties && !object.is_lazy() && !cls.is_throwable &&
           cls.slot_properties.size() <= SlotSet().size();
}

// Null unless the name plainly stands for an initialized property.
const Property* find_sleeping_slot(const Object& object, const Value& name) {
    const Class& cls = object.cls();
    const Property* const* found = name.is_string() ? cls.properties.find(name.as_string()) : nullptr;
    if (found == nullptr || !(*found)->has_slot() || object.slots()[(*found)->slot].is_undef())
        return nullptr;
    const bool is_hidden = (*found)->modifiers.visibility == Visibility::Private && (*found)->owner != &cls;
    return is_hidden ? nullptr : *found;
}

// Nothing if a name needs a closer look, or a warning.
std::optional<SlotCopies> copy_sleeping_slots(const Object& object, const ClassFormat& format,
                                              const Array& names) {
    if (!has_only_slots(object)) return std::nullopt;
    SlotSet is_copied;
    SlotCopies copies;
    copies.reserve(std::min<size_t>(names.size(), format.members.size()));
    for (const auto [key, name] : names) {
        const Property* property = find_sleeping_slot(object, name);
        if (property == nullptr || is_copied[property->slot]) return std::nullopt;
        is_copied[property->slot] = true;
        copies.emplace_back(format.members[property->slot], object.slots()[property->slot]);
    }
    return copies;
}

char* spell_number(char* out, char tag, int64_t number, char end) {
    *out++ = tag;
    *out++ = ':';
    out = write_int(out, number);
    *out++ = end;
    return out;
}

class ValueWriter {
public:
    ValueWriter(SerializeContext& context, StringBuilder& out) : context_(context), out_(out) {}

    void write(const Value& slot) {
        ++context_.count;
        if (slot.type() <= Type::String) return write_scalar(slot);
        write_compound(slot);
    }

private:
    void write_compound(const Value& slot) {
        check_native_stack();
        if (write_back_reference(slot)) return;
        const Value value = slot.deref(); // User code may change a reference meanwhile.
        if (value.is_array()) return write_array(value.as_array());
        value.is_object() ? write_object(value.as_object()) : write_scalar(value);
    }

    void write_scalar(const Value& value) {
        switch (value.type()) {
        case Type::False:
            out_ << "b:0;";
            break;
        case Type::True:
            out_ << "b:1;";
            break;
        case Type::Int:
            write_number('i', value.as_int());
            break;
        case Type::Float:
            out_ << "d:" << float_to_exact_string(value.as_float()) << ';';
            break;
        case Type::String:
            write_quoted('s', value.as_string(), ';');
            break;
        case Type::Resource:
            write_number('i', 0);
            break;
        default:
            out_ << "N;";
            break;
        }
    }

    void write_number(char tag, int64_t number, char end = ';') {
        out_.append_run([=](char* out) { return spell_number(out, tag, number, end); });
    }

    void write_quoted(char tag, std::string_view text, char end) {
        const auto size = static_cast<int64_t>(text.size());
        if (text.size() > StringBuilder::kRun / 2) {
            write_number(tag, size, ':');
            out_ << '"' << text << '"' << end;
            return;
        }
        out_.append_run([=](char* out) {
            out = spell_number(out, tag, size, ':');
            *out++ = '"';
            out = write_text(out, text);
            *out++ = '"';
            *out++ = end;
            return out;
        });
    }

    void open_braces(size_t count) {
        out_.append_run(
            [count](char* out) { return write_text(write_int(out, static_cast<int64_t>(count)), ":{"); });
    }

    // Writes the value's earlier number if it has one. A reference to an object goes by the object's number.
    bool write_back_reference(const Value& slot) {
        if (!slot.is_reference() && !slot.is_object()) return false;
        const int64_t number = context_.number_of(slot.deref().is_object() ? slot.deref() : slot);
        if (number == context_.count) return false;
        if (number == SerializeContext::kWrittenAsNull) {
            out_ << "N;";
            return true;
        }
        if (slot.is_reference()) --context_.count;
        write_number(slot.is_reference() ? 'R' : 'r', number);
        return true;
    }

    void write_key(ArrayKey key) {
        key.is_int() ? write_number('i', key.as_int()) : write_quoted('s', key.as_string(), ';');
    }

    void write_array(const Array& array) {
        out_ << "a:";
        open_braces(array.size());
        for (const auto [key, element] : array) {
            write_key(key);
            // An array can hold itself with no shared reference on the way, and so with no number.
            const Value& value = element.deref_if_sole();
            value.holds(array) ? write(Value()) : write(value);
        }
        out_ << '}';
    }

    void write_members(const String& class_name, const Array& members) {
        write_quoted('O', class_name, ':');
        open_braces(members.size());
        for (const auto [key, value] : members) {
            write_key(key);
            write(value.deref_if_sole());
        }
        out_ << '}';
    }

    void write_slots(const ClassFormat& format, const SlotCopies& slots) {
        out_ << format.header;
        open_braces(slots.size());
        for (const auto& [member, value] : slots) {
            out_ << member->key;
            write(value.deref_if_sole());
        }
        out_ << '}';
    }

    // As in PHP, each is read only when its turn comes.
    void write_all_slots(const Object& object, const ClassFormat& format) {
        const std::span<const Value> slots(object.slots(), format.members.size());
        SlotSet is_skipped;
        size_t count = slots.size();
        for (size_t slot = 0; slot < slots.size(); ++slot) {
            if (!slots[slot].is_undef()) continue;
            is_skipped[slot] = true;
            --count;
        }
        out_ << format.header;
        open_braces(count);
        for (size_t slot = 0; slot < slots.size(); ++slot) {
            if (is_skipped[slot]) continue;
            out_ << format.members[slot].key;
            write(slots[slot].deref_if_sole());
        }
        out_ << '}';
    }

    void write_object(Object& object) {
        const Class& cls = object.cls();
        if (is_enum(cls))
            return write_quoted('E', fmt::format("{}:{}", *cls.name, enum_case_name(object)), ';');
        if (!cls.is_serializable || cls.declaration->is_anonymous) {
            throw_new("Exception", fmt::format("Serialization of '{}' is not allowed", cls.display_name()));
        }
        if (last_format_ == nullptr || &last_format_->cls != &cls) last_format_ = &ClassFormat::of(cls);
        const ClassFormat& format = *last_format_;
        if (format.serialize != nullptr) return write_own_members(object, *format.serialize);
        if (format.has_own_format) return write_own_format(object);
        if (format.sleep != nullptr) return write_sleeping(object, format);
        if (is_incomplete(cls)) return write_incomplete(object);
        if (has_only_slots(object)) return write_all_slots(object, format);
        write_members(*cls.name, *properties_to_serialize(object));
    }

    void write_own_members(Object& object, const Function& serialize) {
        const Value members = bound_method(object, serialize)();
        if (!members.is_array()) {
            throw_type_error("{}::__serialize() must return an array", object.cls().display_name());
        }
        write_members(*object.cls().name, members.as_array());
    }

    void write_own_format(Object& object) {
        const ContextOffer offer(context_);
        const Value payload = bound_method(object, "serialize")();
        if (payload.is_null()) {
            context_.number_of(object) = SerializeContext::kWrittenAsNull;
            out_ << "N;";
            return;
        }
        if (!payload.is_string()) {
            throw_new("Exception", fmt::format("{}::serialize() must return a string or NULL",
                                               object.cls().display_name()));
        }
        write_quoted('C', *object.cls().name, ':');
        open_braces(payload.as_string().size());
        out_ << payload.as_string() << '}';
    }

    void write_sleeping(Object& object, const ClassFormat& format) {
        const Value names = bound_method(object, *format.sleep)();
        if (!names.is_array()) {
            warn_of_bad_sleep(object.cls());
            out_ << "N;";
            return;
        }
        if (const std::optional<SlotCopies> slots = copy_sleeping_slots(object, format, names.as_array()))
            return write_slots(format, *slots);
        const ArrayRef members = select_sleeping_properties(object, names.as_array());
        write_members(*object.cls().name, *members);
    }

    void write_incomplete(Object& object) {
        const String* missing = missing_class_name(object);
        const StringRef name = missing ? *missing : *object.cls().name;
        ArrayRef members = mangled_properties(object);
        Array::separate(members).erase(*String::make(kIncompleteNameProperty));
        write_members(*name, *members);
    }

    SerializeContext& context_;
    StringBuilder& out_;
    const ClassFormat* last_format_ = nullptr;
};

} // namespace

Serializer::Serializer() : context_(ContextOffer<SerializeContext>::take_or_make(own_context_)) {}

Serializer::~Serializer() {
    if (!own_context_) ContextOffer<SerializeContext>::give_back(*context_);
}

void Serializer::write(const Value& value) {
    ValueWriter(*context_, out_).write(value);
}

} // namespace calf
