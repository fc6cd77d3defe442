#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace calf {

class Machine;
class Runtime;
class UnitLoader;

struct EngineOptions {
    bool optimize = true;
    bool moves = true;              // And deferred copies.
    bool stresses_deferral = false; // Defers copies of every size.
    bool stresses_inlining = false; // Treats every call as hot.
    bool call_analysis = true;
    bool checks_types = false; // Aborts where a value does not have the type that the optimizer inferred.
    // How much of this thread's stack, below the constructor's caller, nested PHP code may use.
    size_t native_stack_bytes = size_t{6} << 20;
};

struct DumpOptions {
    enum class Stage { Before, After, Both }; // The optimizer.

    Stage stage = Stage::After;
    std::string function; // A name, or the number of a line in it. Empty for all.
};

// Native code that lives in an engine, as the extensions do.
struct EngineGuest {
    void (*shut_down)() noexcept; // After the last PHP code has run. It may be called again.
    std::string (*describe_leaks)();
};

// One interpreter. Scripts that run in it share its globals, functions and classes.
// A thread may have several, one after another or in turns; each call makes this one current.
class Engine {
public:
    explicit Engine(EngineOptions options = {});
    Engine(const Engine&) = delete;
    ~Engine();

    // As `-d name=value`, but for `extension`. False for an unknown name or a refused value.
    bool configure(std::string_view name, std::string_view value);
    void set_guest(const EngineGuest& guest) { guest_ = &guest; }
    // Sets $argv, $argc and the superglobals. The first argument is the script's name.
    void set_arguments(const std::vector<std::string>& arguments);
    void set_output(std::function<void(std::string_view)> sink);

    // Each runs top-level code and reports what it does not catch. `path` names it in errors and __FILE__.
    void run_file(std::string_view source, std::string_view path);
    void run_code(std::string_view code, std::string_view name = "Command line code");
    // Prints opcodes, and runs nothing. False if the source has no function that the options pick.
    bool dump(std::string_view source, std::string_view path, bool starts_in_code,
              const DumpOptions& options);

    // Stops the running script, as `exit` would. Safe in a signal handler, and on any thread.
    void interrupt() noexcept;

    // A table of the call opcodes in the functions that have run, before and after the optimizer.
    std::string describe_calls();

    // Runs shutdown functions and destructors, and flushes the output. Returns the exit status.
    int shut_down();
    // After shut_down(): frees everything that the engine holds, and describes what is still allocated.
    // Empty if nothing leaked. The engine is of no further use.
    std::string find_leaks();

    Runtime& runtime();

    // Does work that may throw Unwind, and reports what it does not catch.
    void run_reporting_errors(const std::function<void()>& work);

private:
    void run_configured_file(std::string_view setting);

    const EngineGuest* guest_ = nullptr;
    std::unique_ptr<Runtime> runtime_;
    std::unique_ptr<Machine> machine_;
    std::unique_ptr<UnitLoader> loader_;
};

} // namespace calf
