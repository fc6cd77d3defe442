// The methods of PDOStatement.
#include "library/core/internal_iterator.h"
#include "library/pdo/statement.h"
#include "runtime/classes/class_table.h"
#include "runtime/operations/conversions.h"

namespace calf::pdo {
namespace {

enum StatementAttribute : int64_t { kEmulatesPrepares = 20, kIsReadOnly = 1001, kIsBusy = 1003 };

Statement& statement_of(This self) {
    auto& statement = self.object.native<Statement>();
    statement.database();
    return statement;
}

const Value& checked_key(const Value& key) {
    if (key.is_string() && key.as_string().is_empty()) throw_argument_value_error(1, "must not be empty");
    if (key.is_int() && key.as_int() < 1) throw_argument_value_error(1, "must be greater than or equal to 1");
    return key;
}

template <void (Statement::*Bind)(Statement::Binding)>
bool bind_variable(This self, const Value& key, Reference& variable, int64_t type, int64_t /*length*/,
                   const Value& /*options*/) {
    (statement_of(self).*Bind)({checked_key(key), variable, type});
    return true;
}

bool bind_value(This self, const Value& key, const Value& value, int64_t type) {
    const bool is_text = (type & kTypeBits) == kString && value.is_set();
    statement_of(self).bind_parameter({checked_key(key), is_text ? Value(to_string(value)) : value, type});
    return true;
}

bool close_cursor(This self) {
    statement_of(self).close_cursor();
    return true;
}

int64_t count_columns(This self) {
    return statement_of(self).column_count();
}

int64_t count_rows(This self) {
    return statement_of(self).changed_rows();
}

Value statement_error_code(This self) {
    const std::string_view state = statement_of(self).failure.state;
    return state.empty() ? Value() : Value(state);
}

ArrayRef statement_error_info(This self) {
    return statement_of(self).failure.as_array();
}

Value fetch_as(Statement& statement, const FetchMode& mode) {
    return statement.advance() ? shape_row(statement, mode) : Value(false);
}

// The column, class or object is the one that setFetchMode() gave.
Value fetch(This self, int64_t style, int64_t /*orientation*/, int64_t /*offset*/) {
    FetchMode::check(style, 1);
    FetchMode mode = statement_of(self).fetch_mode;
    if (style != kFetchDefault) mode.mode = style;
    if (mode.style() == kFetchFunction)
        throw_argument_value_error(1, "PDO::FETCH_FUNC can only be used with PDOStatement::fetchAll()");
    if (mode.style() == kFetchClass && mode.cls == nullptr && !mode.has(kFetchClassType))
        return statement_of(self).fail("HY000", "No fetch class specified");
    return fetch_as(statement_of(self), mode);
}

ArrayRef fetch_rest(This self, int64_t style, Arguments details) {
    FetchMode mode = FetchMode::parse(style, 1, details, true);
    if (mode.style() == kFetchDefault) {
        mode = statement_of(self).fetch_mode;
        mode.mode |= style;
    }
    return fetch_all(statement_of(self), mode);
}

Value fetch_column(This self, int64_t column) {
    return fetch_as(statement_of(self), {kFetchColumn, column});
}

Value fetch_object(This self, const String* class_name, const Array& arguments) {
    const Class* cls = class_name != nullptr ? load_class(*class_name) : nullptr;
    if (cls == nullptr && class_name != nullptr)
        throw_argument_type_error(1, "must be a valid class name, {} given", *class_name);
    return fetch_as(statement_of(self), {.mode = kFetchClass, .cls = cls, .arguments = arguments});
}

bool set_fetch_mode(This self, int64_t style, Arguments details) {
    FetchMode mode = FetchMode::parse(style, 1, details, false);
    if (style == kFetchDefault) mode.mode = statement_of(self).database().default_fetch_mode;
    std::swap(statement_of(self).fetch_mode, mode);
    return true;
}

Value statement_attribute(This self, int64_t attribute) {
    Statement& statement = statement_of(self);
    if (attribute == kEmulatesPrepares) return false;
    if (attribute == kIsReadOnly) return sqlite().sqlite3_stmt_readonly(statement.compiled()) != 0;
    if (attribute == kIsBusy) return sqlite().sqlite3_stmt_busy(statement.compiled()) != 0;
    return statement.fail("IM001", "driver doesn't support getting that attribute");
}

bool set_statement_attribute(This self, int64_t /*attribute*/, const Value& /*value*/) {
    return statement_of(self).fail("IM001", "This driver doesn't support setting attributes");
}

bool next_rowset(This self) {
    return statement_of(self).fail("IM001", "driver does not support multiple rowsets");
}

Value column_facts(This self, int64_t number) {
    Statement& statement = statement_of(self);
    if (number < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    if (number >= statement.column_count()) return false;
    const auto column = static_cast<int>(number);
    const int type = sqlite().sqlite3_column_type(statement.compiled(), column);
    constexpr std::string_view kNativeTypes[] = {"integer", "double", "string", "string", "null"};
    constexpr int64_t kPdoTypes[] = {kInt, kString, kString, kString, kNull};
    ArrayRef facts = Array::make_hash();
    facts->set("native_type", kNativeTypes[type - SQLITE_INTEGER]);
    facts->set("pdo_type", kPdoTypes[type - SQLITE_INTEGER]);
    if (const char* declared = sqlite().sqlite3_column_decltype(statement.compiled(), column))
        facts->set("sqlite:decl_type", declared);
    if (const char* table = sqlite().sqlite3_column_table_name(statement.compiled(), column))
        facts->set("table", table);
    facts->set("flags", type == SQLITE_BLOB ? Array::list_of({"blob"}) : Array::empty());
    facts->set("name", statement.column_name(column));
    facts->set("len", -1);
    facts->set("precision", 0);
    return facts;
}

ObjectRef row_iterator(This self) {
    return make_internal_iterator(statement_of(self).iterate(false));
}

// PDO::PARAM_STR is 2.
#define VARIABLE "mixed &$var, int $type = 2, int $maxLength = 0, mixed $driverOptions = null): bool"

constexpr Builtin kStatementMethods[] = {
    builtin<bind_variable<&Statement::bind_column>>("tentative bindColumn(string|int $column, " VARIABLE),
    builtin<bind_variable<&Statement::bind_parameter>>("tentative bindParam(string|int $param, " VARIABLE),
    builtin<bind_value>("tentative bindValue(string|int $param, mixed $value, int $type = 2): bool"),
    builtin<close_cursor>("tentative closeCursor(): bool"),
    builtin<count_columns>("tentative columnCount(): int"),
    builtin<statement_error_code>("tentative errorCode(): ?string"),
    builtin<statement_error_info>("tentative errorInfo(): array"),
    builtin<&Statement::execute>("tentative execute(?array $params = null): bool"),
    builtin<fetch>(
        "tentative fetch(int $mode = 0, int $cursorOrientation = 0, int $cursorOffset = 0): mixed"),
    builtin<fetch_rest>("tentative fetchAll(int $mode = 0, mixed ...$args): array"),
    builtin<fetch_column>("tentative fetchColumn(int $column = 0): mixed"),
    builtin<fetch_object>(
        "tentative fetchObject(?string $class = 'stdClass', array $constructorArgs = []): object|false"),
    builtin<statement_attribute>("tentative getAttribute(int $name): mixed"),
    builtin<column_facts>("tentative getColumnMeta(int $column): array|false"),
    builtin<next_rowset>("tentative nextRowset(): bool"),
    builtin<count_rows>("tentative rowCount(): int"),
    builtin<set_statement_attribute>("tentative setAttribute(int $attribute, mixed $value): bool"),
    builtin<set_fetch_mode>("tentative setFetchMode(int $mode, mixed ...$args): true"),
    builtin<row_iterator>("getIterator(): Iterator"),
};

#undef VARIABLE

constexpr BuiltinClass kStatementClasses[] = {{
    .header = "class PDOStatement implements IteratorAggregate",
    .members = "public string $queryString;",
    .methods = kStatementMethods,
    .native = &kLayoutOf<Statement>,
    .flags = BuiltinClass::kNotSerializable,
}};

} // namespace

void add_statement_class(Library& library) {
    library.add(kStatementClasses);
}

} // namespace calf::pdo
