// The classes PDO and Pdo\Sqlite.
#include <algorithm>

#include "library/pdo/statement.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/construction.h"
#include "runtime/errors/missing.h"
#include "runtime/operations/conversions.h"

namespace calf {
namespace pdo {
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
    kOpenFlags = 1000,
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

// The state of a PDO object.
class Connection final : public NativeState {
public:
    Connection() = default;
    Connection(const Connection&) = delete;

    void open(std::string_view source, const String* /*user*/, const String* /*password*/,
              const Array* options) {
        const size_t colon = source.find(':');
        if (colon == std::string_view::npos)
            throw_pdo_exception(fmt::format("{} must be a valid data source name", describe_argument(1)));
        if (source.substr(0, colon) != "sqlite") {
            note_missing(Missing::Driver, source.substr(0, colon));
            throw_pdo_exception("could not find driver");
        }
        if (database_) throw_error("{} object is already initialized", object().cls().display_name());
        const Value* flags = options != nullptr ? options->find_index(kOpenFlags) : nullptr;
        database_ = make_cell<Database>(
            std::string(source.substr(colon + 1)),
            flags ? static_cast<int>(to_int(*flags)) : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
        for (const auto [key, value] : options != nullptr ? *options : *core().empty_array) {
            if (key.is_int()) set_attribute(key.as_int(), value.deref());
        }
    }

    Value exec(const String& text) {
        if (text.is_empty()) throw_argument_value_error(1, "must not be empty");
        return run(text.c_str()) ? Value(sqlite().sqlite3_changes(database_->handle())) : Value(false);
    }

    Value prepare(const String& text, const Array& /*options*/) {
        if (text.is_empty()) throw_argument_value_error(1, "must not be empty");
        Database& database = start();
        const Class& cls =
            database.statement_class != nullptr ? *database.statement_class : builtin_class("PDOStatement");
        bool is_prepared = true;
        const ObjectRef statement = instantiate_with(cls, [&](Object& made) {
            sqlite3_stmt* compiled = nullptr;
            if (sqlite().sqlite3_prepare_v2(database.handle(), text.c_str(), -1, &compiled, nullptr) !=
                SQLITE_OK) {
                made.mark_destructed();
                is_prepared = database.fail_as_sqlite_did(failure_);
                return;
            }
            made.native<Statement>().attach_to(object(), database, compiled);
            made.slots()[0] = text;
            const ArrayRef arguments =
                database.statement_arguments ? database.statement_arguments : Array::empty();
            if (cls.magic.construct != nullptr) bound_method(made, *cls.magic.construct).apply(*arguments);
        });
        return is_prepared ? Value(statement) : Value(false);
    }

    Value query(const String& text, std::optional<int64_t> style, Arguments details) {
        Value made = prepare(text, *Array::empty());
        if (!made.is_object()) return made;
        auto& statement = made.as_object().native<Statement>();
        if (style.value_or(kFetchDefault) != kFetchDefault)
            statement.fetch_mode = FetchMode::parse(*style, 2, details, false);
        try {
            if (statement.execute(nullptr)) return made;
        } catch (const Unwind&) {
            failure_ = statement.failure;
            throw;
        }
        failure_ = statement.failure;
        return false;
    }

    bool in_transaction() { return sqlite().sqlite3_get_autocommit(database().handle()) == 0; }

    bool begin() {
        if (in_transaction()) throw_pdo_exception("There is already an active transaction");
        constexpr const char* kStatements[] = {"BEGIN DEFERRED", "BEGIN IMMEDIATE", "BEGIN EXCLUSIVE"};
        return run(kStatements[database_->transaction_mode]);
    }

    template <bool Commits>
    bool end() {
        if (!in_transaction()) throw_pdo_exception("There is no active transaction");
        return run(Commits ? "COMMIT" : "ROLLBACK");
    }

    StringRef last_insert_id(const String* /*sequence*/) {
        return int_to_string(sqlite().sqlite3_last_insert_rowid(start().handle()));
    }

    Value quote(std::string_view text, int64_t /*type*/) {
        if (start(); text.find('\0') != std::string_view::npos) {
            if (database_->error_mode == kException)
                throw_pdo_exception("SQLite PDO::quote does not support null bytes");
            if (database_->error_mode == kWarning)
                function_warning("SQLite PDO::quote does not support null bytes");
            return false;
        }
        StringBuilder quoted(text.size() + 2);
        quoted << '\'';
        for (const char byte : text) {
            quoted.append_repeated(byte, byte == '\'' ? 2 : 1);
        }
        return (quoted << '\'').take();
    }

    Value error_code() {
        database();
        return failure_.state.empty() ? Value() : Value(failure_.state);
    }

    ArrayRef error_info() {
        database();
        return failure_.as_array();
    }

    Value get_attribute(int64_t attribute) {
        Database& database = start();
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
            return describe_statement_class();
        case kDriverName:
            return "sqlite";
        case kStringifies:
            return database.stringifies;
        case kDefaultFetchMode:
            return database.default_fetch_mode;
        case kTransactionMode:
            return database.transaction_mode;
        default:
            return database.fail(failure_, "IM001", "driver does not support that attribute");
        }
    }

    bool set_attribute(int64_t attribute, const Value& value) {
        Database& database = start();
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

    bool add_function(const String& name, Callable function, int64_t argument_count, int64_t flags) {
        return database().add_function(name, std::move(function), argument_count, flags);
    }
    bool add_aggregate(const String& name, Callable step, Callable finish, int64_t argument_count) {
        return database().add_aggregate(name, std::move(step), std::move(finish), argument_count);
    }
    bool add_collation(const String& name, Callable compare) {
        return database().add_collation(name, std::move(compare));
    }

    void visit_children(ChildVisitor& visitor) override {
        if (database_) database_->visit_callbacks(visitor);
    }

private:
    Database& database() const {
        if (!database_) throw_error("{} object is uninitialized", object().cls().display_name());
        return *database_;
    }

    // Forgets the last failure.
    Database& start() {
        failure_ = {};
        return database();
    }

    bool run(const char* text) {
        const int status = sqlite().sqlite3_exec(start().handle(), text, nullptr, nullptr, nullptr);
        check_pending();
        return status == SQLITE_OK || database_->fail_as_sqlite_did(failure_);
    }

    ArrayRef describe_statement_class() const {
        const Class* cls = database_->statement_class;
        ArrayRef described = Array::list_of({cls != nullptr ? Value(cls->name) : Value("PDOStatement")});
        if (database_->statement_arguments) described->append(database_->statement_arguments);
        return described;
    }

    Ref<Database> database_;
    Failure failure_{.state = ""};
};

ObjectRef connect(Frame& frame, std::string_view source, const String* user, const String* password,
                  const Array* options) {
    const Class* cls = frame.called_class();
    return instantiate_with(cls->is_builtin() ? builtin_class("Pdo\\Sqlite") : *cls, [&](Object& made) {
        made.native<Connection>().open(source, user, password, options);
    });
}

ArrayRef drivers() {
    return Array::list_of({"sqlite"});
}

#define SOURCE                                                                                 \
    "(string $dsn, ?string $username = null, #[SensitiveParameter] ?string $password = null, " \
    "?array $options = null)"
#define FUNCTION \
    "Function(string $function_name, callable $callback, int $num_args = -1, int $flags = 0): bool"
#define AGGREGATE "Aggregate(string $name, callable $step, callable $finalize, int $numArgs = -1): bool"
#define COLLATION "Collation(string $name, callable $callback): bool"
#define MOVED(name) " #[Deprecated(since: '8.5', message: 'use Pdo\\\\Sqlite::create" name "() instead')]"

constexpr Builtin kMethods[] = {
    builtin<&Connection::open>("__construct" SOURCE),
    builtin<connect>("static connect" SOURCE ": static"),
    builtin<&Connection::begin>("tentative beginTransaction(): bool"),
    builtin<&Connection::end<true>>("tentative commit(): bool"),
    builtin<&Connection::error_code>("tentative errorCode(): ?string"),
    builtin<&Connection::error_info>("tentative errorInfo(): array"),
    builtin<&Connection::exec>("tentative exec(string $statement): int|false"),
    builtin<&Connection::get_attribute>("tentative getAttribute(int $attribute): mixed"),
    builtin<drivers>("static tentative getAvailableDrivers(): array"),
    builtin<&Connection::in_transaction>("tentative inTransaction(): bool"),
    builtin<&Connection::last_insert_id>("tentative lastInsertId(?string $name = null): string|false"),
    builtin<&Connection::prepare>(
        "tentative prepare(string $query, array $options = []): PDOStatement|false"),
    builtin<&Connection::query>("tentative query(string $query, ?int $fetchMode = null, mixed "
                                "...$fetchModeArgs): PDOStatement|false"),
    builtin<&Connection::quote>("tentative quote(string $string, int $type = PDO::PARAM_STR): string|false"),
    builtin<&Connection::end<false>>("tentative rollBack(): bool"),
    builtin<&Connection::set_attribute>("tentative setAttribute(int $attribute, mixed $value): bool"),
    builtin<&Connection::add_function>("tentative sqliteCreate" FUNCTION MOVED("Function")),
    builtin<&Connection::add_aggregate>("tentative sqliteCreate" AGGREGATE MOVED("Aggregate")),
    builtin<&Connection::add_collation>("tentative sqliteCreate" COLLATION MOVED("Collation")),
};

constexpr Builtin kSqliteMethods[] = {
    builtin<&Connection::add_aggregate>("create" AGGREGATE),
    builtin<&Connection::add_collation>("create" COLLATION),
    builtin<&Connection::add_function>("create" FUNCTION),
};

#undef SOURCE
#undef FUNCTION
#undef AGGREGATE
#undef COLLATION
#undef MOVED

#define MOVED(name, value)                                                                             \
    "const SQLITE_" name " = " #value " #[Deprecated(since: '8.5', message: 'use Pdo\\\\Sqlite::" name \
    " instead')]; "

constexpr std::string_view kConstants = MOVED("DETERMINISTIC", 2048) MOVED("ATTR_OPEN_FLAGS", 1000) MOVED(
    "OPEN_READONLY", 1) MOVED("OPEN_READWRITE", 2) MOVED("OPEN_CREATE", 4)
    MOVED("ATTR_READONLY_STATEMENT", 1001) MOVED(
        "ATTR_EXTENDED_RESULT_CODES",
        1002) "const PARAM_NULL = 0; const PARAM_BOOL = 5; const PARAM_INT = 1; const PARAM_STR = 2; "
              "const PARAM_LOB = 3; const PARAM_STMT = 4; const PARAM_INPUT_OUTPUT = 2147483648; "
              "const PARAM_STR_NATL = 1073741824; const PARAM_STR_CHAR = 536870912; const FETCH_DEFAULT = 0; "
              "const FETCH_LAZY = 1; const FETCH_ASSOC = 2; const FETCH_NUM = 3; const FETCH_BOTH = 4; "
              "const FETCH_OBJ = 5; const FETCH_BOUND = 6; const FETCH_COLUMN = 7; const FETCH_CLASS = 8; "
              "const FETCH_INTO = 9; const FETCH_FUNC = 10; const FETCH_GROUP = 32; const FETCH_UNIQUE = 64; "
              "const FETCH_KEY_PAIR = 12; const FETCH_CLASSTYPE = 128; const FETCH_PROPS_LATE = 256; "
              "const FETCH_NAMED = 11; const ATTR_AUTOCOMMIT = 0; const ATTR_PREFETCH = 1; const "
              "ATTR_TIMEOUT = 2; "
              "const ATTR_ERRMODE = 3; const ATTR_SERVER_VERSION = 4; const ATTR_CLIENT_VERSION = 5; "
              "const ATTR_SERVER_INFO = 6; const ATTR_CONNECTION_STATUS = 7; const ATTR_CASE = 8; "
              "const ATTR_CURSOR_NAME = 9; const ATTR_CURSOR = 10; const ATTR_ORACLE_NULLS = 11; "
              "const ATTR_PERSISTENT = 12; const ATTR_STATEMENT_CLASS = 13; const ATTR_FETCH_TABLE_NAMES = "
              "14; "
              "const ATTR_FETCH_CATALOG_NAMES = 15; const ATTR_DRIVER_NAME = 16; const "
              "ATTR_STRINGIFY_FETCHES = 17; "
              "const ATTR_MAX_COLUMN_LEN = 18; const ATTR_EMULATE_PREPARES = 20; const "
              "ATTR_DEFAULT_FETCH_MODE = 19; "
              "const ATTR_DEFAULT_STR_PARAM = 21; const ERRMODE_SILENT = 0; const ERRMODE_WARNING = 1; "
              "const ERRMODE_EXCEPTION = 2; const CASE_NATURAL = 0; const CASE_LOWER = 2; const CASE_UPPER = "
              "1; "
              "const NULL_NATURAL = 0; const NULL_EMPTY_STRING = 1; const NULL_TO_STRING = 2; "
              "const ERR_NONE = '00000'; const FETCH_ORI_NEXT = 0; const FETCH_ORI_PRIOR = 1; "
              "const FETCH_ORI_FIRST = 2; const FETCH_ORI_LAST = 3; const FETCH_ORI_ABS = 4; "
              "const FETCH_ORI_REL = 5; const CURSOR_FWDONLY = 0; const CURSOR_SCROLL = 1;";

#undef MOVED

constexpr std::string_view kSqliteConstants =
    "const DETERMINISTIC = 2048; const OPEN_READONLY = 1; const OPEN_READWRITE = 2; const OPEN_CREATE = 4; "
    "const ATTR_OPEN_FLAGS = 1000; const ATTR_READONLY_STATEMENT = 1001; "
    "const ATTR_EXTENDED_RESULT_CODES = 1002; const ATTR_BUSY_STATEMENT = 1003; "
    "const ATTR_TRANSACTION_MODE = 1005; const TRANSACTION_MODE_DEFERRED = 0; "
    "const TRANSACTION_MODE_IMMEDIATE = 1; const TRANSACTION_MODE_EXCLUSIVE = 2;";

constexpr BuiltinClass kClasses[] = {
    {.header = "class PDOException extends RuntimeException",
     .members = "protected $code = 0; ?array $errorInfo = null;"},
    {.header = "class PDO",
     .members = kConstants,
     .methods = kMethods,
     .native = &kLayoutOf<Connection>,
     .flags = BuiltinClass::kNotSerializable},
};

constexpr BuiltinClass kSqliteClasses[] = {
    {.header = R"(class Pdo\Sqlite extends PDO)", .members = kSqliteConstants, .methods = kSqliteMethods},
};

constexpr Builtin kFunctions[] = {builtin<drivers>("pdo_drivers(): array")};

} // namespace
} // namespace pdo

void add_pdo_builtins(Library& library) {
    library.add("PDO", pdo::kFunctions);
    library.add(pdo::kClasses);
    pdo::add_statement_class(library);
    pdo::add_row_class(library);
}

void add_pdo_sqlite_builtins(Library& library) {
    library.add(pdo::kSqliteClasses);
}

} // namespace calf
