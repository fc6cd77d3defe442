#include "library/pdo/fetching.h"

#include "library/pdo/statement.h"
#include "runtime/calls/callbacks.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/construction.h"
#include "runtime/classes/properties.h"
#include "runtime/limits/interrupts.h"
#include "runtime/model/upcalls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/operators.h"

namespace calf::pdo {
namespace {

// The state of a PDORow, which shows whatever row its statement is at.
class LazyRow final : public NativeState {
public:
    LazyRow() = default;
    LazyRow(const LazyRow&) = delete;

    bool keeps_property(const String& /*name*/) const override { return true; }
    Value read_kept_property(const String& name) override { return *read_element(&(key_ = name)); }
    void write_kept_property(const String& /*name*/, const Value& /*value*/) override {
        throw_error("Cannot write to PDORow property");
    }
    void unset_kept_property(const String& /*name*/) override {
        throw_error("Cannot delete PDORow property");
    }

    std::optional<Value> read_element(const Value* offset) override {
        if (offset == nullptr) throw_error("Cannot append to PDORow offset");
        const ArrayKey key = require_array_key(*offset);
        const ArrayRef row =
            key.is_int() ? shape_row(statement(), {kFetchNum}).take<Array>() : cast_properties();
        const Value* found = row->find(key);
        return found != nullptr ? *found : Value();
    }
    std::optional<bool> has_element(const Value& offset, bool non_empty) override {
        const Value value = *read_element(&offset);
        return non_empty ? to_bool(value) : value.is_set();
    }

    ArrayRef debug_properties() override { return cast_properties(); }
    ArrayRef cast_properties() override {
        ArrayRef shown = Array::make_hash();
        shown->set("queryString", owner->slots()[0].deref());
        add_missing_elements(*shown, shape_row(statement(), {kFetchAssoc}).as_array());
        return shown;
    }

    void visit_children(ChildVisitor& visitor) override { visitor.visit(owner); }

    ObjectRef owner;

private:
    Statement& statement() const { return owner->native<Statement>(); }

    Value key_;
};

void require_details(Arguments details, uint32_t number, size_t fewest, size_t most) {
    if (details.size() >= fewest && details.size() <= most) return;
    const char* bound = fewest == most ? "exactly" : details.size() < fewest ? "at least" : "at most";
    const size_t wanted = number + (details.size() < fewest ? fewest : most);
    throw_new(
        "ArgumentCountError",
        fmt::format("{}() expects {} {} argument{} for the fetch mode provided, {} given",
                    running_function_name(), bound, wanted, wanted == 1 ? "" : "s", number + details.size()));
}

void require_type(const Value& detail, Type type, std::string_view name, uint32_t number) {
    if (detail.type() != type)
        throw_argument_type_error(number, "must be of type {}, {} given", name, value_name(detail));
}

void parse_class(FetchMode& parsed, uint32_t number, Arguments details) {
    if (details.empty() || details[0].is_null()) return;
    require_type(details[0], Type::String, "string", number + 1);
    parsed.cls = load_class(details[0].as_string());
    if (parsed.cls == nullptr) throw_argument_type_error(number + 1, "must be a valid class");
    if (details.size() < 2 || details[1].is_null()) return;
    require_type(details[1], Type::Array, "?array", number + 2);
    parsed.arguments = details[1].as_array();
}

void add_named(Array& row, const String& name, Value value) {
    if (!row.contains(name)) return row.set(name, std::move(value));
    Value& namesakes = row.lvalue(name);
    if (!namesakes.is_array()) namesakes = Array::list_of({namesakes});
    namesakes.array_for_write().append(std::move(value));
}

ArrayRef row_as_array(const Statement& statement, int64_t style, int skipped) {
    const bool is_list = style == kFetchNum;
    ArrayRef row =
        is_list ? Array::make(statement.column_count()) : Array::make_hash(statement.column_count());
    for (int column = skipped; column < statement.column_count(); ++column) {
        const Value value = statement.column_value(column);
        if (is_list) {
            row->append(value);
        } else if (style == kFetchNamed) {
            add_named(*row, statement.column_name(column), value);
        } else {
            row->set(statement.column_name(column), value);
            if (style == kFetchBoth && !row->contains(column)) row->set(column, value);
        }
    }
    return row;
}

// The row is read first, since writing a property can run code that moves the statement on.
void fill(Object& object, const Array& row, const Class* scope) {
    for (const auto [name, value] : row) {
        write_property(object, *to_string(name.to_value()), value, scope, false);
    }
}

ObjectRef row_as_instance(const Statement& statement, const FetchMode& mode, int skipped) {
    const bool names_class = mode.has(kFetchClassType);
    const ArrayRef row = row_as_array(statement, kFetchAssoc, skipped + (names_class ? 1 : 0));
    const Class* cls = names_class ? load_class(*to_string(statement.column_value(skipped))) : mode.cls;
    if (cls == nullptr) cls = &builtin_class("stdClass");
    const Function* constructor = cls->magic.construct;
    if (constructor == nullptr && mode.arguments && !mode.arguments->is_empty()) {
        throw_value_error(
            "The $ctor_args parameter must be empty when class provided in argument #1 ($class) "
            "does not have a constructor");
    }
    return instantiate_with(*cls, [&](Object& made) {
        if (!mode.has(kFetchPropertiesLate)) fill(made, *row, cls);
        if (constructor != nullptr)
            bound_method(made, *constructor).apply(mode.arguments ? *mode.arguments : *Array::empty());
        if (mode.has(kFetchPropertiesLate)) fill(made, *row, cls);
    });
}

constexpr BuiltinClass kRowClasses[] = {{
    .header = "final class PDORow",
    .native = &kLayoutOf<LazyRow>,
    .flags = BuiltinClass::kNotSerializable,
    .refusal_of_new = "You may not create a PDORow manually",
}};

} // namespace

void FetchMode::check(int64_t mode, uint32_t number) {
    const FetchMode given{mode};
    if (mode < 0 || mode >= 1024 || given.style() > kFetchKeyPair)
        throw_argument_value_error(number, "must be a bitmask of PDO::FETCH_* constants");
    if (given.style() != kFetchClass && (given.has(kFetchClassType) || given.has(kFetchPropertiesLate))) {
        throw_argument_value_error(
            number, "cannot use PDO::FETCH_CLASSTYPE, PDO::FETCH_PROPS_LATE, or "
                    "PDO::FETCH_SERIALIZE fetch flags with a fetch mode other than PDO::FETCH_CLASS");
    }
}

FetchMode FetchMode::parse(int64_t mode, uint32_t number, Arguments details, bool is_for_all) {
    check(mode, number);
    FetchMode parsed{mode};
    const size_t needed = is_for_all ? 0 : 1;
    if (parsed.style() == kFetchFunction && !is_for_all)
        throw_argument_value_error(number, "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()");
    if (is_for_all && (parsed.style() == kFetchLazy || parsed.style() == kFetchInto)) {
        throw_argument_value_error(number, "PDO::FETCH_{} cannot be used with PDOStatement::fetchAll()",
                                   parsed.style() == kFetchLazy ? "LAZY" : "INTO");
    }
    if (parsed.style() == kFetchColumn) {
        require_details(details, number, needed, 1);
        if (details.empty()) return parsed;
        require_type(details[0], Type::Int, "int", number + 1);
        if (details[0].as_int() < 0)
            throw_argument_value_error(number + 1, "must be greater than or equal to 0");
        parsed.column = details[0].as_int();
    } else if (parsed.style() == kFetchClass && !parsed.has(kFetchClassType)) {
        require_details(details, number, needed, 2);
        parse_class(parsed, number, details);
    } else if (parsed.style() == kFetchInto || parsed.style() == kFetchFunction) {
        require_details(details, number, 1, 1);
        if (parsed.style() == kFetchInto) require_type(details[0], Type::Object, "object", number + 1);
        parsed.target = details[0];
    } else {
        require_details(details, number, 0, 0);
    }
    return parsed;
}

void FetchMode::visit_children(ChildVisitor& visitor) {
    visitor.visit(arguments);
    visitor.visit(target);
}

Value shape_row(Statement& statement, const FetchMode& mode, int skipped) {
    switch (mode.style()) {
    case kFetchBound:
        return true;
    case kFetchColumn:
        return statement.column_value(mode.column.value_or(skipped));
    case kFetchObject:
    case kFetchClass:
        return row_as_instance(statement, mode.style() == kFetchClass ? mode : FetchMode(), skipped);
    case kFetchInto:
        if (!mode.target.is_object()) return statement.fail("HY000", "No fetch-into object specified.");
        fill(mode.target.as_object(), *row_as_array(statement, kFetchAssoc, skipped), nullptr);
        return mode.target;
    case kFetchFunction:
        return require_callback(mode.target).apply(*row_as_array(statement, kFetchNum, skipped));
    case kFetchKeyPair: {
        if (statement.column_count() != 2) {
            return statement.fail(
                "HY000",
                "PDO::FETCH_KEY_PAIR fetch mode requires the result set to contain exactly 2 columns.");
        }
        ArrayRef pair = Array::make_hash(1);
        pair->set(*to_string(statement.column_value(0)), statement.column_value(1));
        return pair;
    }
    case kFetchLazy: {
        const ObjectRef row = instantiate_builtin("PDORow");
        row->native<LazyRow>().owner = statement.object();
        return row;
    }
    default:
        return row_as_array(statement, mode.style(), skipped);
    }
}

ArrayRef fetch_all(Statement& statement, const FetchMode& mode) {
    ArrayRef rows = Array::make();
    const bool is_keyed = mode.has(kFetchGroup) || mode.has(kFetchUnique);
    while (statement.advance()) {
        check_interrupt();
        if (mode.style() == kFetchKeyPair) {
            const Value pair = shape_row(statement, mode);
            if (!pair.is_array()) break;
            rows->set(pair.as_array().key_at(0), pair.as_array().value_at(0));
        } else if (!is_keyed) {
            rows->append(shape_row(statement, mode));
        } else {
            // A column that is given is the one to group by.
            const int64_t key_column =
                mode.style() == kFetchColumn && mode.has(kFetchGroup) ? mode.column.value_or(0) : 0;
            const StringRef key = to_string(statement.column_value(key_column));
            Value row = key_column != 0 ? statement.column_value(0) : shape_row(statement, mode, 1);
            Value& place = rows->lvalue(*key);
            if (mode.has(kFetchUnique)) {
                place = std::move(row);
                continue;
            }
            if (place.is_null()) place = Array::make();
            place.array_for_write().append(std::move(row));
        }
    }
    return rows;
}

void add_row_class(Library& library) {
    library.add(kRowClasses);
}

} // namespace calf::pdo
