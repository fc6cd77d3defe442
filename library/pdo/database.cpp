#include "library/pdo/database.h"

#include <algorithm>
#include <chrono>
#include <thread>

#include "library/pdo/fetching.h"
#include "runtime/classes/properties.h"
#include "runtime/errors/guarded.h"
#include "runtime/limits/interrupts.h"
#include "runtime/loading/modules.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/traces/traces.h"

namespace calf::pdo {
namespace {

constexpr int kBusySeconds = 60;
constexpr int kStepsBetweenInterrupts = 100'000;

// SQLite takes a nap that a signal has cut short for a whole one, and so would soon give up on a lock.
int sleep_through_signals(sqlite3_vfs* /*file_system*/, int microseconds) {
    std::this_thread::sleep_for(std::chrono::microseconds(microseconds));
    return microseconds;
}

struct FileSystem : sqlite3_vfs {
    FileSystem() : sqlite3_vfs(*sqlite().sqlite3_vfs_find(nullptr)) {
        zName = "calf";
        xSleep = sleep_through_signals;
        sqlite().sqlite3_vfs_register(this, 0);
    }
};

const char* file_system_name() {
    static FileSystem file_system;
    return file_system.zName;
}

std::string_view state_of(int code) {
    switch (code) {
    case SQLITE_NOTFOUND:
        return "42S02";
    case SQLITE_TOOBIG:
        return "22001";
    case SQLITE_CONSTRAINT:
        return "23000";
    default:
        return "HY000";
    }
}

std::string_view meaning_of(std::string_view state) {
    if (state == "42S02") return "Base table or view not found";
    if (state == "22001") return "String data, right truncated";
    if (state == "23000") return "Integrity constraint violation";
    if (state == "IM001") return "Driver does not support this function";
    return "General error";
}

} // namespace

// What SQLite calls. What PHP code throws stays pending, and the statement fails.
struct Callbacks {
    template <typename Work>
    static void answer(sqlite3_context* context, Work work) {
        auto& routine = *static_cast<Database::Routine*>(sqlite().sqlite3_user_data(context));
        const SuspensionBan ban;
        if (routine.database->is_dropping_statement || !guarded([&] { work(routine); }))
            sqlite().sqlite3_result_error(context, "a PHP function failed", -1);
    }

    static void add_arguments(std::vector<Value>& arguments, int count, sqlite3_value** values) {
        for (sqlite3_value* value : std::span(values, count)) {
            arguments.push_back(value_from_sqlite(value));
        }
    }

    static void give(sqlite3_context* context, const Value& result) {
        if (result.is_null()) return;
        if (result.is_int()) return sqlite().sqlite3_result_int64(context, result.as_int());
        if (result.is_float()) return sqlite().sqlite3_result_double(context, result.as_float());
        const StringRef text = to_string(result);
        sqlite().sqlite3_result_text64(context, text->data(), text->size(), SQLITE_TRANSIENT, SQLITE_UTF8);
    }

    static void call(sqlite3_context* context, int count, sqlite3_value** values) {
        answer(context, [&](Database::Routine& routine) {
            std::vector<Value> arguments;
            add_arguments(arguments, count, values);
            give(context, routine.function.call(arguments));
        });
    }

    // SQLite's memory for an aggregate stands for it.
    static const void* key_of(sqlite3_context* context) {
        return sqlite().sqlite3_aggregate_context(context, 1);
    }

    static void step(sqlite3_context* context, int count, sqlite3_value** values) {
        answer(context, [&](Database::Routine& routine) {
            Database::Total& total = routine.database->totals_[key_of(context)];
            std::vector<Value> arguments = {total.context, ++total.rows};
            add_arguments(arguments, count, values);
            total.context = routine.function.call(arguments);
        });
    }

    static void finish(sqlite3_context* context) {
        auto& totals =
            static_cast<Database::Routine*>(sqlite().sqlite3_user_data(context))->database->totals_;
        const Database::Total total = totals[key_of(context)];
        totals.erase(key_of(context));
        answer(context, [&](Database::Routine& routine) {
            give(context, routine.finish(total.context, total.rows + 1));
        });
    }

    static int collate(void* routine, int left_size, const void* left, int right_size, const void* right) {
        const SuspensionBan ban;
        Value order = 0;
        guarded([&] {
            const Value result = static_cast<Database::Routine*>(routine)->function(
                std::string_view(static_cast<const char*>(left), left_size),
                std::string_view(static_cast<const char*>(right), right_size));
            if (!result.is_int()) {
                throw_type_error(
                    "{}(): Return value of the collation callback must be of type int, {} returned",
                    running_function_name(), value_name(result));
            }
            order = result;
        });
        return static_cast<int>(std::clamp<int64_t>(order.as_int(), -1, 1));
    }

    // So that a time limit stops a long query.
    static int poll(void* database) {
        const SuspensionBan ban;
        return static_cast<Database*>(database)->is_dropping_statement || guarded(check_interrupt) ? 0 : 1;
    }
};

const SqliteModule& sqlite() {
    return require_module<SqliteModule>();
}

ArrayRef Failure::as_array() const {
    return Array::list_of({state, code ? Value(*code) : Value(), code ? Value(message) : Value()});
}

Database::Database(const std::string& path, int flags) : default_fetch_mode(kFetchBoth) {
    if (sqlite().sqlite3_open_v2(path.c_str(), &handle_, flags | SQLITE_OPEN_URI, file_system_name()) !=
        SQLITE_OK) {
        const Failure failure{"HY000", sqlite().sqlite3_errcode(handle_), sqlite().sqlite3_errmsg(handle_)};
        sqlite().sqlite3_close_v2(handle_);
        throw_pdo_exception(fmt::format("SQLSTATE[HY000] [{}] {}", *failure.code, failure.message),
                            *failure.code, failure.as_array());
    }
    sqlite().sqlite3_busy_timeout(handle_, kBusySeconds * 1000);
    sqlite().sqlite3_progress_handler(handle_, kStepsBetweenInterrupts, Callbacks::poll, this);
}

Database::~Database() {
    is_dropping_statement = true;
    sqlite().sqlite3_close_v2(handle_);
}

bool Database::fail(Failure& record, std::string_view state, std::string message) {
    record = {state, std::nullopt, std::move(message)};
    return report(record);
}

bool Database::fail_as_sqlite_did(Failure& record) {
    check_pending();
    const int code = sqlite().sqlite3_errcode(handle_);
    record = {state_of(code), code, sqlite().sqlite3_errmsg(handle_)};
    return report(record);
}

bool Database::report(const Failure& failure) {
    std::string text = fmt::format("SQLSTATE[{}]: {}", failure.state, meaning_of(failure.state));
    if (failure.code) {
        text += fmt::format(": {} {}", *failure.code, failure.message);
    } else if (!failure.message.empty()) {
        text += ": " + failure.message;
    }
    if (error_mode == kException)
        throw_pdo_exception(text, failure.state,
                            failure.code ? failure.as_array() : Array::list_of({failure.state, 0}));
    if (error_mode == kWarning || !failure.code) function_warning("{}", text);
    return false;
}

bool Database::add_function(const String& name, Callable function, int64_t argument_count, int64_t flags) {
    Routine& routine = routines_.emplace_back(Routine{this, std::move(function)});
    return sqlite().sqlite3_create_function(handle_, name.c_str(), static_cast<int>(argument_count),
                                            SQLITE_UTF8 | static_cast<int>(flags & SQLITE_DETERMINISTIC),
                                            &routine, Callbacks::call, nullptr, nullptr) == SQLITE_OK;
}

bool Database::add_aggregate(const String& name, Callable step, Callable finish, int64_t argument_count) {
    Routine& routine = routines_.emplace_back(Routine{this, std::move(step), std::move(finish)});
    return sqlite().sqlite3_create_function(handle_, name.c_str(), static_cast<int>(argument_count),
                                            SQLITE_UTF8, &routine, nullptr, Callbacks::step,
                                            Callbacks::finish) == SQLITE_OK;
}

bool Database::add_collation(const String& name, Callable compare) {
    Routine& routine = routines_.emplace_back(Routine{this, std::move(compare)});
    return sqlite().sqlite3_create_collation(handle_, name.c_str(), SQLITE_UTF8, &routine,
                                             Callbacks::collate) == SQLITE_OK;
}

void Database::visit_callbacks(ChildVisitor& visitor) {
    visitor.visit(statement_arguments);
    for (Routine& routine : routines_) {
        routine.function.visit_children(visitor);
        routine.finish.visit_children(visitor);
    }
}

void throw_pdo_exception(std::string_view message, Value code, Value info) {
    const ObjectRef exception = make_exception("PDOException", message);
    throwable_slot(*exception, ThrowableSlot::Code) = std::move(code);
    write_property(*exception, runtime().intern("errorInfo"), std::move(info), nullptr, false);
    throw_object(exception);
}

Value value_from_sqlite(sqlite3_value* value) {
    const int type = sqlite().sqlite3_value_type(value);
    if (type == SQLITE_NULL) return {};
    if (type == SQLITE_INTEGER) return sqlite().sqlite3_value_int64(value);
    if (type == SQLITE_FLOAT) return sqlite().sqlite3_value_double(value);
    const void* bytes =
        type == SQLITE_TEXT ? sqlite().sqlite3_value_text(value) : sqlite().sqlite3_value_blob(value);
    if (bytes == nullptr) return String::empty();
    return std::string_view(static_cast<const char*>(bytes), sqlite().sqlite3_value_bytes(value));
}

} // namespace calf::pdo
