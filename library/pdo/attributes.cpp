#include "library/pdo/attributes.h"

#include <algorithm>

#include "library/pdo/fetching.h"
#include "runtime/classes/class_table.h"
#include "runtime/operations/conversions.h"

namespace calf::pdo {
namespace {

enum Attribute : int64_t {
    kTimeout = 2,
    kErrorMode = 3,
    kServerVersion = 4,
    kClientVersion = 5,
    kCase = 8,
    kNulls = 11,
    kPersistent = 12,
    kStatementClass = 13,
    kDriverName = 16,
    kStringifies = 17,
    kDefaultFetchMode = 19,
    kExtendedCodes = 1002,
    kTransactionMode = 1005,
};

int64_t int_attribute(const Value& value) {
    if (value.is_int() || value.is_bool() || (value.is_string() && parse_numeric(value.as_string()).is_int()))
        return to_int(value);
    throw_type_error("Attribute value must be of type int for selected attribute, {} given",
                     value_name(value));
}

// Each of these has three constants.
int64_t choice_attribute(const Value& value, std::string_view subject, std::string_view prefix) {
    const int64_t choice = int_attribute(value);
    if (choice < 0 || choice > 2)
        throw_argument_value_error(2, "{} must be one of the PDO::{}_* constants", subject, prefix);
    return choice;
}

void set_statement_class(Database& database, const Value& value) {
    const Value* name = value.is_array() ? value.as_array().find(0) : nullptr;
    const Value* arguments = value.is_array() ? value.as_array().find(1) : nullptr;
    if (name == nullptr) {
        throw_argument_value_error(2, "PDO::ATTR_STATEMENT_CLASS value must be an array with the format "
                                      "array(classname, constructor_args)");
    }
    const Class* cls = name->deref().is_string() ? load_class(name->deref().as_string()) : nullptr;
    if (cls == nullptr || !cls->is_subtype_of(builtin_class("PDOStatement")))
        throw_argument_type_error(2, "PDO::ATTR_STATEMENT_CLASS class must be derived from PDOStatement");
    if (cls->magic.construct != nullptr && cls->magic.construct->modifiers.visibility == Visibility::Public)
        throw_argument_type_error(2, "User-supplied statement class cannot have a public constructor");
    database.statement_class = cls;
    database.statement_arguments =
        arguments && arguments->deref().is_array() ? ArrayRef(arguments->deref().as_array()) : nullptr;
}

ArrayRef describe_statement_class(const Database& database) {
    const Class* cls = database.statement_class;
    ArrayRef described = Array::list_of({cls != nullptr ? Value(cls->name) : Value("PDOStatement")});
    if (database.statement_arguments) described->append(database.statement_arguments);
    return described;
}

} // namespace

std::optional<Value> read_attribute(const Database& database, int64_t attribute) {
    switch (attribute) {
    case kErrorMode:
        return database.error_mode;
    case kServerVersion:
    case kClientVersion:
        return sqlite().sqlite3_libversion();
    case kCase:
        return database.letter_case;
    case kNulls:
        return database.null_mode;
    case kPersistent:
        return false;
    case kStatementClass:
        return describe_statement_class(database);
    case kDriverName:
        return "sqlite";
    case kStringifies:
        return database.stringifies;
    case kDefaultFetchMode:
        return database.default_fetch_mode;
    case kTransactionMode:
        return database.transaction_mode;
    default:
        return std::nullopt;
    }
}

bool write_attribute(Database& database, int64_t attribute, const Value& value) {
    switch (attribute) {
    case kTimeout:
        sqlite().sqlite3_busy_timeout(
            database.handle(),
            static_cast<int>(std::clamp<int64_t>(int_attribute(value), 0, INT_MAX / 1000) * 1000));
        return true;
    case kErrorMode:
        database.error_mode = choice_attribute(value, "Error mode", "ERRMODE");
        return true;
    case kCase:
        database.letter_case = choice_attribute(value, "Case folding mode", "CASE");
        return true;
    case kNulls:
        database.null_mode = int_attribute(value);
        return true;
    case kStatementClass:
        set_statement_class(database, value);
        return true;
    case kStringifies:
        database.stringifies = to_bool(value);
        return true;
    case kDefaultFetchMode:
        if (int_attribute(value) == kFetchDefault)
            throw_argument_value_error(2, "Fetch mode must be a bitmask of PDO::FETCH_* constants");
        FetchMode::check(int_attribute(value), 2);
        database.default_fetch_mode = int_attribute(value);
        return true;
    case kExtendedCodes:
        sqlite().sqlite3_extended_result_codes(database.handle(), to_bool(value) ? 1 : 0);
        return true;
    case kTransactionMode:
        if (int_attribute(value) < 0 || int_attribute(value) > 2) return false;
        database.transaction_mode = int_attribute(value);
        return true;
    default:
        return false;
    }
}

} // namespace calf::pdo
