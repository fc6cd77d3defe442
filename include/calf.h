// calf.h: run PHP from C, or from any language that can call C. docs/embedding.md is the manual.
//
// Ownership   Each calf_value* that a function returns is yours, until calf_release() or calf_destroy().
//             Everything that you pass in is only borrowed.
// Failure     A function that can fail takes the engine first, and returns NULL or false. calf_last_error()
//             then says why. Given a NULL value, it fails and keeps the earlier error, so that a sequence
//             of calls needs one check. No function exits, and no C++ exception leaves one.
// Threads     An engine and its values may be used by any thread, but by one at a time. Engines share
//             nothing. Only calf_interrupt() may overlap another call.
// Text        Names, paths and code end in a NUL. PHP strings are bytes and a size.
// Versions    Later releases add functions and enumerators, and change none.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct calf_engine calf_engine;
typedef struct calf_value calf_value;
typedef struct calf_error calf_error;

// Engines

// The library's release, such as "1.2.3".
const char* calf_version(void);

// NULL if there is no memory for one.
calf_engine* calf_create(void);
// Runs shutdown functions and destructors, flushes the output, and frees the engine and all its values.
// Does nothing with NULL, or inside one of the engine's callbacks.
void calf_destroy(calf_engine* engine);

// As `calf -d name=value`.
bool calf_configure(calf_engine* engine, const char* name, const char* value);
// Sets memory_limit, which scripts can then no longer change. 0 is no limit.
bool calf_set_memory_limit(calf_engine* engine, size_t bytes);
// How long each later call into the engine may take, sleeps included. 0 is no limit, and the default.
bool calf_set_time_limit(calf_engine* engine, uint64_t milliseconds);
// Lets scripts run commands, fork, and send and handle signals. By default each such function throws an
// Error.
bool calf_allow_processes(calf_engine* engine, bool is_allowed);
// Stops the call that is running, if there is one. Safe on any thread, and in a signal handler.
void calf_interrupt(calf_engine* engine);

// Of this engine's functions, a handler may use calf_interrupt(), calf_release() and those that cannot fail.
// `data` is passed through. A NULL handler restores the default.
typedef void (*calf_output_handler)(const char* bytes, size_t size, void* data);
typedef void (*calf_warning_handler)(const calf_error* warning, void* data);

// Gets what scripts print. By default that goes to standard output.
bool calf_set_output_handler(calf_engine* engine, calf_output_handler handler, void* data);
// Gets warnings, notices and deprecations, and the errors that calf_release() and calf_destroy() cannot
// return. By default they are printed or logged, as PHP's settings say.
bool calf_set_warning_handler(calf_engine* engine, calf_warning_handler handler, void* data);

// Running code. An engine keeps its globals, functions and classes from one call to the next.

// As `require`. Gives what the file returns.
calf_value* calf_run_file(calf_engine* engine, const char* path);
// As eval(): the code has no opening tag. Gives what it returns. `name` is its file in errors, or NULL.
calf_value* calf_run_string(calf_engine* engine, const char* code, const char* name);

// `name` is "function" or "Class::method".
calf_value* calf_call(calf_engine* engine, const char* name, calf_value* const* arguments, size_t count);
// For a closure, or any other PHP callable.
calf_value* calf_call_value(calf_engine* engine, const calf_value* callable, calf_value* const* arguments,
                            size_t count);
calf_value* calf_call_method(calf_engine* engine, const calf_value* object, const char* name,
                             calf_value* const* arguments, size_t count);

// `name` has no dollar sign.
calf_value* calf_get_global(calf_engine* engine, const char* name);
bool calf_set_global(calf_engine* engine, const char* name, const calf_value* value);

// Native functions

// Borrows its arguments until it returns: one for each parameter, defaults included, then any variadic ones.
// Returns a value, which the engine takes over, or NULL to throw calf_last_error() into the script.
typedef calf_value* (*calf_function)(calf_engine* engine, calf_value* const* arguments, size_t count,
                                     void* data);

// `signature` is in PHP's words, such as "app\\scale(float $x, float $by = 2.0): float". The engine counts,
// checks and converts the arguments by it, as for a built-in. Defaults are literals; there are no references.
bool calf_register_function(calf_engine* engine, const char* signature, calf_function function, void* data);
// Makes `new class_name(message)` the last error. Always NULL, for a native function to return.
calf_value* calf_throw(calf_engine* engine, const char* class_name, const char* message);

// Values

typedef enum calf_type {
    CALF_NULL = 0,
    CALF_BOOL = 1,
    CALF_INT = 2,
    CALF_FLOAT = 3,
    CALF_STRING = 4,
    CALF_ARRAY = 5,
    CALF_OBJECT = 6,
    CALF_RESOURCE = 7
} calf_type;

calf_value* calf_new_null(calf_engine* engine);
calf_value* calf_new_bool(calf_engine* engine, bool flag);
calf_value* calf_new_int(calf_engine* engine, int64_t number);
calf_value* calf_new_float(calf_engine* engine, double number);
calf_value* calf_new_string(calf_engine* engine, const char* bytes, size_t size);
calf_value* calf_new_array(calf_engine* engine);
// As `new class_name(...arguments)`.
calf_value* calf_new_object(calf_engine* engine, const char* class_name, calf_value* const* arguments,
                            size_t count);
// As PHP's `=`: takes constant time, and a later change to one array leaves the other alone.
calf_value* calf_copy(calf_engine* engine, const calf_value* value);
// May run a destructor. Does nothing with NULL, or with a native function's argument.
void calf_release(calf_value* value);

// These cannot fail. Given NULL or a value of another type, they return 0, false or NULL. A text ends in a
// NUL, and lasts as long as `value`.
calf_type calf_type_of(const calf_value* value);
bool calf_as_bool(const calf_value* value);
int64_t calf_as_int(const calf_value* value);
double calf_as_float(const calf_value* value);                     // Takes an int too.
const char* calf_as_string(const calf_value* value, size_t* size); // `size` may be NULL.
const char* calf_class_name(const calf_value* value);
size_t calf_array_count(const calf_value* value);

// A key is an int or a string.
calf_value* calf_array_get(calf_engine* engine, const calf_value* array, const calf_value* key);
bool calf_array_set(calf_engine* engine, calf_value* array, const calf_value* key, const calf_value* value);
bool calf_array_append(calf_engine* engine, calf_value* array, const calf_value* value);
// In the order of foreach, from 0 to calf_array_count() - 1. Going upwards, each step takes constant time.
calf_value* calf_array_key_at(calf_engine* engine, const calf_value* array, size_t position);
calf_value* calf_array_value_at(calf_engine* engine, const calf_value* array, size_t position);

// An array's element, or an object's public property.
calf_value* calf_get_field(calf_engine* engine, const calf_value* container, const char* name);
bool calf_set_field(calf_engine* engine, calf_value* container, const char* name, const calf_value* value);

// Errors

typedef enum calf_kind {
    CALF_ERROR_NONE = 0,
    CALF_ERROR_EXCEPTION = 1,    // Nothing caught it.
    CALF_ERROR_COMPILE = 2,      // A syntax error, or another mistake in the source.
    CALF_ERROR_FATAL = 3,        // Any other of PHP's fatal errors.
    CALF_ERROR_EXIT = 4,         // The script used `exit`.
    CALF_ERROR_MEMORY_LIMIT = 5, // The memory limit was reached.
    CALF_ERROR_TIME_LIMIT = 6,   // The host's time limit passed, or max_execution_time.
    CALF_ERROR_INTERRUPTED = 7,  // By calf_interrupt().
    CALF_ERROR_NOT_FOUND = 8,    // There is no such file, global, key, position or field.
    CALF_ERROR_USAGE = 9,        // The host passed something that the function does not take.
    CALF_ERROR_BROKEN = 10,      // The system ran out of memory. The engine can only be destroyed.
    CALF_ERROR_WARNING = 11      // A warning, notice or deprecation: only for a warning handler.
} calf_kind;

// Why the latest failure happened, or NULL if there was none. It lasts, with its texts, until the next one.
// A native function sees only the failures of its own calls, until it returns.
const calf_error* calf_last_error(const calf_engine* engine);

// These cannot fail. What an error lacks is 0 or "", as is everything about a NULL error.
calf_kind calf_error_kind(const calf_error* error);
const char* calf_error_message(const calf_error* error);
const char* calf_error_file(const calf_error* error);
uint32_t calf_error_line(const calf_error* error);
// An exception's code, the status of an `exit`, or else PHP's E_* level.
int64_t calf_error_code(const calf_error* error);
// The Throwable, or NULL if there is none. Like any returned value, it is yours to release.
calf_value* calf_error_exception(const calf_error* error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
