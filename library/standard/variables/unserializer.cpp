#include <algorithm>
#include <utility>
#include <vector>

#include "library/standard/variables/class_formats.h"
#include "library/standard/variables/context_offer.h"
#include "library/standard/variables/serialization.h"
#include "library/standard/variables/serialized_text.h"
#include "library/standard/variables/unserialize_context.h"
#include "library/standard/variables/unserialized_objects.h"
#include "library/text/recent_strings.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/incomplete_class.h"
#include "runtime/classes/instances.h"
#include "runtime/errors/errors.h"
#include "runtime/model/callable.h"
#include "runtime/operations/conversions.h"

namespace calf {

namespace {

constexpr size_t kSmallestEntry = 2; // In bytes, as PHP judges whether a count can be true.
constexpr size_t kUsualValueCount = 32;

// Keeps the destructor from an object that is left half-built, unless it is completed.
class HalfBuiltGuard {
public:
    explicit HalfBuiltGuard(Object* object) : object_(object) {}
    HalfBuiltGuard(const HalfBuiltGuard&) = delete;
    ~HalfBuiltGuard() {
        if (object_ != nullptr) object_->mark_destructed();
    }

    void complete() { object_ = nullptr; }

private:
    Object* object_;
};

// Each read_ function returns false or nothing on malformed text. Those that take an `index` store what they
// read as that value of the context.
class ValueReader {
public:
    ValueReader(UnserializeContext& context, SerializedText input) : context_(context), input_(input) {}

    size_t offset() const { return input_.offset; }

    // Undef if the text is malformed.
    Value read() {
        std::vector<Value>& values = context_.values;
        if (context_.referred_numbers.empty()) {
            if (Value scalar = read_usual_scalar(); !scalar.is_undef()) {
                values.push_back(scalar);
                return scalar;
            }
        }
        check_native_stack();
        if (input_.peek() == 'R') return read_reference();
        const size_t index = values.size();
        values.push_back(Value::undef());
        return read_into(index) ? values[index] : Value::undef();
    }

private:
    Value read_usual_scalar() {
        if (int64_t number = 0; input_.read_usual_int(number)) return number;
        if (std::string_view text; input_.read_usual_string(text)) return text;
        if (input_.skip("b:0;")) return false;
        if (input_.skip("b:1;")) return true;
        return input_.skip("N;") ? Value() : Value::undef();
    }

    [[gnu::always_inline]] std::optional<uint64_t> read_header(std::string_view end) {
        int64_t number = 0;
        return input_.read_usual_header(end, number) ? number : input_.read_header(end);
    }

    // Up to its closing quote.
    std::optional<std::string_view> read_class_name() {
        SerializedText ahead = input_;
        std::string_view name;
        if (!ahead.read_usual_quoted("\":", name) || name.empty()) return input_.read_quoted(':', false);
        input_.offset = ahead.offset - 2;
        return name;
    }

    bool read_into(size_t index) {
        switch (input_.peek()) {
        case 'r':
            return read_repeated_object(index);
        case 'a':
            return read_array(index);
        case 'O':
        case 'C':
            return read_object(index);
        case 'E':
            return read_enum_case(index);
        default:
            break;
        }
        std::optional<Value> scalar = input_.read_scalar();
        if (scalar) context_.store(index, std::move(*scalar));
        return scalar.has_value();
    }

    Value* read_earlier_value() {
        const std::optional<uint64_t> number = read_header(";");
        return number ? context_.find(*number) : nullptr;
    }

    Value read_reference() {
        Value* earlier = read_earlier_value();
        if (earlier == nullptr) return Value::undef();
        return earlier->make_reference();
    }

    bool read_repeated_object(size_t index) {
        const Value* earlier = read_earlier_value();
        if (earlier == nullptr || !earlier->deref().is_object()) return false;
        context_.store(index, earlier->deref());
        return true;
    }

    // An int or a string, or else Undef. Any other token is consumed before it is refused.
    Value read_key() {
        if (int64_t number = 0; input_.read_usual_int(number)) return number;
        if (std::string_view text; input_.read_usual_string(text)) return recent_string(text);
        switch (input_.peek()) {
        case 'R':
        case 'r':
            input_.read_header(";");
            return Value::undef();
        case 'a':
            input_.read_header(":{");
            return Value::undef();
        default:
            break;
        }
        std::optional<Value> key = input_.read_scalar();
        return key && (key->is_int() || key->is_string()) ? std::move(*key) : Value::undef();
    }

    bool check_depth() const {
        if (context_.max_depth <= 0 || context_.depth < context_.max_depth) return true;
        function_warning("Maximum depth of {} exceeded. The depth limit can be changed using the max_depth "
                         "unserialize() option or the unserialize_max_depth ini setting",
                         context_.max_depth);
        return false;
    }

    // Calls `read_entry` `count` times, with the `indexes` for note_key() if anything may be referred to.
    template <typename ReadEntry>
    bool read_entries(uint64_t count, ReadEntry read_entry) {
        if (!check_depth()) return false;
        ++context_.depth;
        const ArrayRef indexes = context_.referred_numbers.empty() ? nullptr : Array::make();
        for (; count != 0; --count) {
            if (!read_entry(indexes.get())) return false;
        }
        --context_.depth;
        return true;
    }

    Value read_noted_key(Array* indexes) {
        Value key = read_key();
        if (indexes != nullptr && !key.is_undef()) context_.note_key(*indexes, key, input_.peek() != 'R');
        return key;
    }

    ArrayRef read_elements(uint64_t count) {
        ArrayRef array = input_.has_mark(0, "i:0;") ? Array::make(count) : Array::make_hash(count);
        const bool is_complete = read_entries(count, [&](Array* indexes) {
            const Value key = read_noted_key(indexes);
            Value element = key.is_undef() ? Value::undef() : read();
            if (element.is_undef()) return false;
            array->set(key.is_int() ? ArrayKey(key.as_int()) : key.as_string(), std::move(element));
            return true;
        });
        return is_complete ? std::move(array) : nullptr;
    }

    // A key that the format guesses right needs no parsing and no lookup. `guess` is the place of the next
    // guess, which a wrong one is corrected in.
    bool read_properties(Object& object, ClassFormat& format, uint64_t count) {
        ClassFormat::Member** guess = &format.first_member;
        return read_entries(count, [&](Array* indexes) {
            ClassFormat::Member* member = *guess;
            if (indexes != nullptr || member == nullptr || !input_.rest().starts_with(member->key))
                return read_any_property(object, format, read_noted_key(indexes), guess);
            input_.offset += member->key.size();
            guess = &member->follower;
            Value value = read();
            if (value.is_undef()) return false;
            store_declared_property(object.slots()[member->property->slot], *member->property,
                                    std::move(value));
            return true;
        });
    }

    bool read_any_property(Object& object, ClassFormat& format, const Value& key,
                           ClassFormat::Member**& guess) {
        if (key.is_undef()) return false;
        const StringRef name = to_string(key);
        const std::optional<PropertyTarget> target = find_property_target(object, *name);
        if (!target) return false;
        if (target->declared != nullptr && target->declared->mangled_name->equals(*name)) {
            *guess = &format.members[target->declared->slot];
            guess = &(*guess)->follower;
        }
        Value value = read();
        if (value.is_undef()) return false;
        store_property(object, *target, std::move(value));
        return true;
    }

    bool read_array(size_t index) {
        const std::optional<uint64_t> count = read_header(":{");
        if (!count || *count > input_.rest().size() / kSmallestEntry) return false;
        context_.store(index, Array::empty()); // So that a typed property inside can already be bound to it.
        if (*count != 0) {
            ArrayRef array = read_elements(*count);
            if (!array) return false;
            context_.store(index, std::move(array));
        }
        return input_.skip("}");
    }

    bool read_enum_case(size_t index) {
        const size_t start = input_.offset;
        const std::optional<std::string_view> name = input_.read_quoted(';', false);
        if (!name) return false;
        const Class* cls = find_serialized_enum(*name);
        if (cls == nullptr) return fail_at(start);
        input_.skip("\";");
        const Object* enum_case = find_serialized_case(*cls, *name);
        if (enum_case != nullptr) context_.store(index, *enum_case);
        return enum_case != nullptr;
    }

    bool fail_at(size_t offset) {
        input_.offset = offset;
        return false;
    }

    bool read_object(size_t index) {
        const size_t start = input_.offset;
        const bool has_own_format = input_.peek() == 'C';
        const std::optional<std::string_view> name = read_class_name();
        if (!name) return false;
        if (name->front() == '\0' || name->front() == '\\') return fail_at(start + 2);
        if (last_format_ == nullptr || last_format_->cls.name->view() != *name)
            last_format_ = ClassFormat::find(*name);
        ClassFormat* format = last_format_;
        if (format == nullptr || (context_.options != nullptr && context_.options->allowed_classes)) {
            if (!is_valid_class_name(*name)) return fail_at(start);
            const Class* cls = find_class_to_unserialize(*name, context_.options);
            format = cls != nullptr ? &ClassFormat::of(*cls) : nullptr;
        }
        if (format != nullptr && !format->cls.is_serializable) {
            throw_new("Exception",
                      fmt::format("Unserialization of '{}' is not allowed", format->cls.display_name()));
        }
        return has_own_format ? read_own_format(index, format, *name) : read_members(index, format, *name);
    }

    // `format` is null for an incomplete object, here and below.
    ObjectRef create_object(size_t index, const ClassFormat* format, std::string_view name) {
        ObjectRef object = format ? instantiate(format->cls) : make_incomplete_object(name);
        context_.store(index, object);
        return object;
    }

    bool read_own_format(size_t index, const ClassFormat* format, std::string_view name) {
        input_.skip("\":");
        const int64_t size = input_.read_integer();
        if (input_.rest().size() < 2 || !input_.skip(":") || !input_.skip("{")) return false;
        if (size < 0 || static_cast<uint64_t>(size) >= input_.rest().size()) {
            warning("Insufficient data for unserializing - {} required, {} present", size,
                    input_.rest().size());
            return false;
        }
        const std::string_view payload = input_.rest().substr(0, static_cast<size_t>(size));
        input_.offset += payload.size();
        if (!input_.skip("}")) return false;

        if (format == nullptr || !format->has_own_format) {
            warning("Class {} has no unserializer", format ? format->cls.display_name() : kIncompleteClass);
            create_object(index, format, name);
            return true;
        }
        const ObjectRef object = create_object(index, format, name);
        const ContextOffer offer(context_);
        bound_method(*object, "unserialize")(payload);
        return true;
    }

    bool read_members(size_t index, ClassFormat* format, std::string_view name) {
        const size_t room = input_.rest().size();
        if (room <= 2) {
            warning("Bad unserialize data");
            return false;
        }
        input_.skip("\":");
        const auto count = static_cast<uint64_t>(input_.read_integer());
        if (count > room / kSmallestEntry || !input_.skip(":") || !input_.skip("{")) return false;

        const Function* unserialize = format ? format->unserialize : nullptr;
        if (unserialize == nullptr && format != nullptr && format->has_own_format) {
            warning("Erroneous data format for unserializing '{}'", format->cls.display_name());
            return false;
        }
        const Function* awaken = unserialize || !format ? unserialize : format->wakeup;
        const ObjectRef object = create_object(index, format, name);
        HalfBuiltGuard guard(awaken ? object.get() : nullptr);
        ArrayRef members = unserialize ? read_elements(count) : nullptr;
        if (format == nullptr) format = &ClassFormat::of(object->cls());
        if (unserialize ? !members : !read_properties(*object, *format, count)) return false;
        guard.complete();
        if (awaken != nullptr) context_.awakenings.push_back({object, awaken, std::move(members)});
        return input_.skip("}");
    }

    UnserializeContext& context_;
    SerializedText input_;
    ClassFormat* last_format_ = nullptr;
};

} // namespace

Unserializer::Unserializer(std::string_view text, const UnserializeOptions* options)
    : context_(ContextOffer<UnserializeContext>::take_or_make(own_context_)),
      outer_options_(context_->options),
      outer_depth_(context_->depth),
      outer_max_depth_(context_->max_depth),
      text_(text) {
    context_->values.reserve(kUsualValueCount);
    context_->find_referred_numbers(text);
    if (options == nullptr) return;
    context_->options = options;
    if (options->max_depth) {
        context_->max_depth = *options->max_depth;
        context_->depth = 0;
    }
}

Unserializer::~Unserializer() {
    if (own_context_) return;
    context_->options = outer_options_;
    context_->depth = outer_depth_;
    context_->max_depth = outer_max_depth_;
    ContextOffer<UnserializeContext>::give_back(*context_);
}

std::optional<Value> Unserializer::read() {
    std::vector<Value>& values = context_->values;
    const auto first = static_cast<ptrdiff_t>(values.size());
    ValueReader reader(*context_, {text_, offset_});
    Value value = reader.read();
    offset_ = reader.offset();
    if (!value.is_undef()) return value;
    // An enclosing call may go on, and must not refer to the pieces.
    if (!own_context_) std::fill(values.begin() + first, values.end(), Value::undef());
    return std::nullopt;
}

bool Unserializer::skip(std::string_view text) {
    if (!rest().starts_with(text)) return false;
    offset_ += text.size();
    return true;
}

void Unserializer::finish() {
    if (!own_context_) return;
    // The methods should find the arrays unshared, and no reference that only this call holds.
    context_->values.clear();
    for (UnserializeContext::Awakening& call : context_->awakenings) {
        const Callable method = bound_method(*call.object, *call.method);
        call.members ? method(std::move(call.members)) : method();
        ++context_->awakened;
        call.object = nullptr;
    }
}

} // namespace calf
