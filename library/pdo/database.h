#pragma once

#include <list>
#include <map>
#include <string>

#include "modules/sqlite.h"
#include "runtime/model/callable.h"
#include "runtime/model/native_state.h"

// PDO, with SQLite as its one driver.
namespace calf::pdo {

// Loads the module, or throws.
const SqliteModule& sqlite();

// What errorInfo() tells.
struct Failure {
    bool is_set() const { return state != "00000"; }
    ArrayRef as_array() const;

    std::string_view state = "00000"; // An SQLSTATE.
    std::optional<int> code;          // SQLite's.
    std::string message;
};

enum ErrorMode : int64_t { kSilent, kWarning, kException };
enum LetterCase : int64_t { kNaturalCase, kUpperCase, kLowerCase };
enum NullMode : int64_t { kNaturalNulls, kEmptyAsNull, kNullAsEmpty };

// A connection. The PDO object and its statements share it, so that the collector may free them in any order.
class Database final : public InternalCell {
public:
    // Throws a PDOException.
    Database(const std::string& path, int flags);
    ~Database() override;

    sqlite3* handle() const { return handle_; }

    // Puts the failure into `record`, and reports it as the error mode says. Gives false.
    bool fail(Failure& record, std::string_view state, std::string message = "");
    // The same for what SQLite last refused. Throws what a callback has left pending.
    bool fail_as_sqlite_did(Failure& record);

    bool add_function(const String& name, Callable function, int64_t argument_count, int64_t flags);
    bool add_aggregate(const String& name, Callable step, Callable finish, int64_t argument_count);
    bool add_collation(const String& name, Callable compare);

    // For the PDO object, which every statement holds.
    void visit_callbacks(ChildVisitor& visitor);

    int64_t error_mode = kException;
    int64_t letter_case = kNaturalCase;
    int64_t null_mode = kNaturalNulls;
    int64_t default_fetch_mode;
    int64_t transaction_mode = 0;
    bool stringifies = false;
    const Class* statement_class = nullptr; // Null for PDOStatement.
    ArrayRef statement_arguments;           // May be null.
    // SQLite finishes the aggregates of a statement that is dropped, and no PHP code may run then.
    bool is_dropping_statement = false;

private:
    friend struct Callbacks;

    struct Routine {
        Database* database;
        Callable function;
        Callable finish; // Of an aggregate.
    };
    struct Total {
        Value context;
        int64_t rows = 0;
    };

    bool report(const Failure& failure);

    sqlite3* handle_ = nullptr;
    std::list<Routine> routines_;
    std::map<const void*, Total> totals_; // Of the aggregates that are running.
};

[[noreturn]] void throw_pdo_exception(std::string_view message, Value code = 0, Value info = {});

// As a column or a function's argument has it.
Value value_from_sqlite(sqlite3_value* value);

} // namespace calf::pdo
