// The classes PDO and Pdo\Sqlite.
#include "library/pdo/attributes.h"
#include "library/pdo/constants.h"
#include "library/pdo/statement.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/construction.h"
#include "runtime/errors/missing.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/string_builder.h"

namespace calf {
namespace pdo {
namespace {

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
        const std::optional<Value> value = read_attribute(start(), attribute);
        return value ? *value : database_->fail(failure_, "IM001", "driver does not support that attribute");
    }

    bool set_attribute(int64_t attribute, const Value& value) {
        return write_attribute(start(), attribute, value);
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
    builtin<&Connection::query>("tentative query(string $query, ?int $fetchMode = null, "
                                "mixed ...$fetchModeArgs): PDOStatement|false"),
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
