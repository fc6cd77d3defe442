#include <algorithm>
#include <string_view>
#include <utility>

#include "library/standard/arrays/arrays.h"
#include "library/standard/arrays/elements.h"
#include "runtime/model/symbol_table.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"
#include "runtime/values/string_builder.h"

// compact() and extract(), which move values between an array and the caller's variables.
namespace calf::arrays {
namespace {

void compact_variable(Array& result, Frame& caller, const String& name) {
    if (const Value* variable = SymbolTable::find_in(caller, name)) {
        result.set(name, variable->deref());
    } else if (name.view() != "this") {
        function_warning("Undefined variable ${}", name);
    } else if (const Object* self = caller.this_object()) {
        result.set(name, *self);
    }
}

void compact_names(Array& result, Frame& caller, const Value& names, size_t argument_number) {
    if (names.is_string()) {
        compact_variable(result, caller, names.as_string());
        return;
    }
    if (!names.is_array()) {
        function_warning("Argument #{} must be string or array of strings, {} given", argument_number,
                         value_name(names));
        return;
    }
    check_native_stack();
    const Array& list = names.as_array();
    const RecursionGuard guard(list);
    if (guard.is_recursive()) throw_error("Recursion detected");
    for (auto [key, element] : list) {
        compact_names(result, caller, element.deref(), argument_number);
    }
}

ArrayRef compact(Caller caller, const Value& first, Arguments others) {
    ArrayRef result = Array::make_hash(others.size() + 1);
    compact_names(*result, *caller.frame, first, 1);
    for (size_t index = 0; index < others.size(); ++index) {
        compact_names(*result, *caller.frame, others[index], index + 2);
    }
    return result;
}

enum ExtractMode : int64_t {
    kOverwrite = 0,
    kSkip = 1,
    kPrefixSame = 2,
    kPrefixAll = 3,
    kPrefixInvalid = 4,
    kPrefixIfExists = 5,
    kIfExists = 6,
};

constexpr int64_t kExtractReferences = 256;

bool is_identifier(std::string_view name) {
    auto is_name_byte = [](char byte) {
        return is_alpha(byte) || is_digit(byte) || byte == '_' || static_cast<unsigned char>(byte) >= 0x80;
    };
    return !name.empty() && !is_digit(name.front()) && std::all_of(name.begin(), name.end(), is_name_byte);
}

// Decides which variable each key of an extracted array goes to.
class VariableNamer {
public:
    VariableNamer(SymbolTable& symbols, int64_t mode, std::string_view prefix)
        : symbols_(symbols), mode_(mode), prefix_(prefix) {}

    // Null if the element is skipped.
    StringRef name_for(ArrayKey key) const {
        StringRef name;
        if (key.is_string()) {
            name = candidate_for(key.as_string());
        } else if (mode_ == kPrefixAll || mode_ == kPrefixInvalid) {
            name = prefixed(*int_to_string(key.as_int()));
        }
        if (!name || !is_identifier(*name)) return nullptr;
        if (name->view() == "this") throw_error("Cannot re-assign $this");
        return name;
    }

private:
    StringRef candidate_for(const String& key) const {
        if (key.is_empty() && mode_ != kPrefixInvalid && mode_ != kPrefixIfExists) return nullptr;
        if (mode_ == kOverwrite) return key;
        const bool exists = symbols_.find(key) != nullptr;
        const bool is_this = key.view() == "this";
        switch (mode_) {
        case kIfExists:
            return exists ? StringRef(key) : nullptr;
        case kSkip:
            return exists || is_this ? nullptr : StringRef(key);
        case kPrefixSame:
            return exists || is_this ? prefixed(key) : StringRef(key);
        case kPrefixInvalid:
            return !is_identifier(key) || is_this ? prefixed(key) : StringRef(key);
        case kPrefixIfExists:
            return exists ? prefixed(key) : if_mentioned(key);
        default:
            return prefixed(key);
        }
    }

    // PHP fills a variable that the code names but has not set, even with EXTR_PREFIX_IF_EXISTS.
    StringRef if_mentioned(const String& key) const {
        for (size_t index = 0; index < symbols_.size(); ++index) {
            if (symbols_.name_at(index).equals(key)) return key;
        }
        return nullptr;
    }

    StringRef prefixed(std::string_view key) const {
        StringBuilder name(prefix_.size() + 1 + key.size());
        name << prefix_ << '_' << key;
        return name.take();
    }

    SymbolTable& symbols_;
    int64_t mode_;
    std::string_view prefix_;
};

void assign_variable(Value& variable, Value value) {
    if (variable.is_reference()) {
        const Ref<Reference> reference = variable.as_reference();
        reference->assign(std::move(value));
    } else {
        variable = std::move(value);
    }
}

void check_extract_mode(const Frame& frame, int64_t mode, std::string_view prefix) {
    if (mode < kOverwrite || mode > kIfExists) throw_argument_value_error(2, "must be a valid extract type");
    if (mode >= kPrefixSame && mode <= kPrefixIfExists && frame.argument_count < 3) {
        throw_argument_value_error(3, "is required when using this extract type");
    }
    if (!prefix.empty() && !is_identifier(prefix))
        throw_argument_value_error(3, "must be a valid identifier");
}

int64_t extract(Frame& frame, Caller caller, const Value& source, int64_t flags, std::string_view prefix) {
    const bool binds_references = (flags & kExtractReferences) != 0;
    const int64_t mode = flags & ~kExtractReferences;
    require_array(source, 1);
    check_extract_mode(frame, mode, prefix);
    if (binds_references) frame.slots()[0].deref().array_for_write();
    // Held, since the variable that it came from may be among those overwritten.
    const ArrayRef array = source.deref().as_array();
    SymbolTable& symbols = SymbolTable::of(*caller.frame);
    const VariableNamer namer(symbols, mode, prefix);
    int64_t count = 0;
    for (const uint32_t position : positions_of(*array)) {
        const StringRef name = namer.name_for(array->key_at(position));
        if (!name) continue;
        if (binds_references) {
            symbols.lvalue(*name) = array->lvalue_at(position).make_reference();
        } else {
            assign_variable(symbols.lvalue(*name), array->value_at(position).deref());
        }
        check_pending();
        ++count;
    }
    return count;
}

constexpr Builtin kSymbolsFunctions[] = {
    builtin<compact>("compact($var_name, ...$var_names): array"),
    builtin<extract>("extract(array &?$array, int $flags = EXTR_OVERWRITE, string $prefix = ''): int"),
};

constexpr BuiltinConstant kSymbolsConstants[] = {
    {"EXTR_OVERWRITE", int64_t{kOverwrite}},          {"EXTR_SKIP", int64_t{kSkip}},
    {"EXTR_PREFIX_SAME", int64_t{kPrefixSame}},       {"EXTR_PREFIX_ALL", int64_t{kPrefixAll}},
    {"EXTR_PREFIX_INVALID", int64_t{kPrefixInvalid}}, {"EXTR_PREFIX_IF_EXISTS", int64_t{kPrefixIfExists}},
    {"EXTR_IF_EXISTS", int64_t{kIfExists}},           {"EXTR_REFS", kExtractReferences},
};

} // namespace

void add_symbols(Library& library) {
    library.add(kArea, kSymbolsFunctions);
    library.add(kSymbolsConstants);
}

} // namespace calf::arrays
