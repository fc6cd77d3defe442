#include <string>
#include <unordered_map>
#include <vector>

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

namespace calf {

struct SerializeContext {
    static constexpr size_t kOfferSlot = 0;

    static constexpr int64_t kWrittenAsNull = -1;

    int64_t count = 0;                                    // Of the values written so far.
    std::unordered_map<const HeapCell*, int64_t> numbers; // Of the objects and references among them.
    std::vector<Value> kept;                              // So that no address is reused meanwhile.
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

class ValueWriter {
public:
    ValueWriter(SerializeContext& context, StringBuilder& out) : context_(context), out_(out) {}

    void write(const Value& slot) {
        check_native_stack();
        if (write_back_reference(slot)) return;
        const Value value = slot.deref(); // User code may change a reference meanwhile.
        switch (value.type()) {
        case Type::False:
            out_ << "b:0;";
            break;
        case Type::True:
            out_ << "b:1;";
            break;
        case Type::Int:
            write_number("i:", value.as_int());
            break;
        case Type::Float:
            out_ << "d:" << float_to_exact_string(value.as_float()) << ';';
            break;
        case Type::String:
            write_text("s:", value.as_string(), ';');
            break;
        case Type::Array:
            write_array(value.as_array());
            break;
        case Type::Object:
            write_object(value.as_object());
            break;
        case Type::Resource:
            write_number("i:", 0);
            break;
        default:
            out_ << "N;";
            break;
        }
    }

private:
    void write_number(std::string_view tag, int64_t number, std::string_view end = ";") {
        out_ << tag;
        out_.append_int(number);
        out_ << end;
    }

    void write_text(std::string_view tag, std::string_view text, char end) {
        write_number(tag, static_cast<int64_t>(text.size()), ":\"");
        out_ << text << '"' << end;
    }

    // Numbers the value, and writes its earlier number if it has one. A reference to an object goes by the
    // object's number.
    bool write_back_reference(const Value& slot) {
        ++context_.count;
        if (!slot.is_reference() && !slot.is_object()) return false;
        const Value& identity = slot.deref().is_object() ? slot.deref() : slot;
        const auto [entry, is_new] = context_.numbers.try_emplace(&identity.as_cell(), context_.count);
        if (is_new) {
            context_.kept.push_back(identity);
            return false;
        }
        if (entry->second == SerializeContext::kWrittenAsNull) {
            out_ << "N;";
            return true;
        }
        if (slot.is_reference()) --context_.count;
        write_number(slot.is_reference() ? "R:" : "r:", entry->second);
        return true;
    }

    void write_key(ArrayKey key) {
        key.is_int() ? write_number("i:", key.as_int()) : write_text("s:", key.as_string(), ';');
    }

    void write_array(const Array& array) {
        write_number("a:", array.size(), ":{");
        for (const auto [key, element] : array) {
            write_key(key);
            // An array can hold itself with no shared reference on the way, and so with no number.
            const Value& value = element.deref_if_sole();
            write(value.is_array() && &value.as_cell() == &array ? Value() : value);
        }
        out_ << '}';
    }

    void write_members(const String& class_name, const Array& members) {
        write_text("O:", class_name, ':');
        write_number("", members.size(), ":{");
        for (const auto [key, value] : members) {
            write_key(key);
            write(value.deref_if_sole());
        }
        out_ << '}';
    }

    void write_object(Object& object) {
        const Class& cls = object.cls();
        if (is_enum(cls))
            return write_text("E:", fmt::format("{}:{}", *cls.name, enum_case_name(object)), ';');
        if (!cls.is_serializable || cls.declaration->is_anonymous) {
            throw_new("Exception", fmt::format("Serialization of '{}' is not allowed", cls.display_name()));
        }
        if (const Function* method = cls.find_method("__serialize"))
            return write_own_members(object, *method);
        if (is_instance_of(object, "Serializable")) return write_own_format(object);
        if (const Function* method = cls.find_method("__sleep")) return write_sleeping(object, *method);
        if (is_incomplete(cls)) return write_incomplete(object);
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
            context_.numbers[&object] = SerializeContext::kWrittenAsNull;
            out_ << "N;";
            return;
        }
        if (!payload.is_string()) {
            throw_new("Exception", fmt::format("{}::serialize() must return a string or NULL",
                                               object.cls().display_name()));
        }
        write_text("C:", *object.cls().name, ':');
        write_number("", static_cast<int64_t>(payload.as_string().size()), ":{");
        out_ << payload.as_string() << '}';
    }

    void write_sleeping(Object& object, const Function& sleep) {
        const Value names = bound_method(object, sleep)();
        if (!names.is_array()) {
            warn_of_bad_sleep(object.cls());
            out_ << "N;";
            return;
        }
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
