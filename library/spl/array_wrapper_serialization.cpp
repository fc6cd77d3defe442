#include "library/spl/array_wrapper.h"
#include "runtime/classes/class_table.h"

namespace calf::spl {
namespace {

const Class& require_iterator_class(const String& name) {
    const Class* cls = load_class(name);
    if (cls != nullptr && cls->is_subtype_of(builtin_class("ArrayIterator"))) return *cls;
    const std::string_view reason =
        cls == nullptr ? "no such class exists" : "this class does not implement the Iterator interface";
    throw_new("InvalidArgumentException",
              fmt::format("Cannot deserialize ArrayObject with iterator class '{}'; {}", name, reason));
}

} // namespace

int64_t ArrayWrapper::serialized_flags() const {
    return flags_ | (wraps_itself() ? kSerializedSelfFlag : 0);
}

void ArrayWrapper::restore(int64_t flags, const Value& subject) {
    set_flags(flags);
    if ((flags & kSerializedSelfFlag) != 0) {
        wrap(object(), std::nullopt);
    } else {
        wrap_argument(subject, std::nullopt);
    }
}

StringRef ArrayWrapper::serialize() {
    Serializer out;
    out.write_raw("x:");
    out.write(serialized_flags());
    if (!wraps_itself()) {
        out.write(exported_subject());
        out.write_raw(";");
    }
    out.write_raw("m:");
    out.write(members_of(object()));
    return out.take();
}

void ArrayWrapper::unserialize(std::string_view text) {
    if (text.empty()) return;
    check_not_sorting();
    LegacyReader in(text);
    in.expect("x:");
    const int64_t flags = in.read(Type::Int).as_int();
    if ((flags & kSerializedSelfFlag) != 0) {
        restore(flags, Value());
    } else {
        const Value subject = in.read_one_of("aOCr").deref();
        if (!subject.is_array() && !subject.is_object()) in.fail();
        restore(flags, subject);
        in.expect(";");
    }
    in.read_members(object());
    in.finish();
}

ArrayRef ArrayWrapper::to_serialized_data() {
    const bool has_own_iterator = &iterator_class() != &builtin_class("ArrayIterator");
    return Array::list_of({serialized_flags(), exported_subject(), members_of(object()),
                           has_own_iterator ? Value(iterator_class().name) : Value()});
}

void ArrayWrapper::from_serialized_data(const Array& data) {
    const int64_t flags = serialized_field(data, 0, Type::Int).as_int();
    const Value* subject = data.find_index(1);
    const Array& members = serialized_field(data, 2, Type::Array).as_array();
    const Value* iterator_name = data.find_index(3);
    const bool names_iterator = iterator_name != nullptr && iterator_name->is_set();
    if (subject == nullptr || (names_iterator && !iterator_name->is_string())) throw_ill_typed_data();
    if ((flags & kSerializedSelfFlag) == 0 && !subject->is_array() && !subject->is_object()) {
        throw_new("InvalidArgumentException", "Passed variable is not an array or object");
    }
    // A second count makes wrap() copy an array that `data` goes on holding.
    restore(flags, Value(*subject));
    load_members(object(), members);
    if (names_iterator) set_iterator_class(require_iterator_class(iterator_name->as_string()));
}

} // namespace calf::spl
