#include "engine/superglobals.h"

#include <unistd.h>

#include <chrono>

#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

ArrayRef environment() {
    ArrayRef variables = Array::make_hash(64);
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const size_t equals = text.find('=');
        if (equals != std::string_view::npos) variables->set(text.substr(0, equals), text.substr(equals + 1));
    }
    return variables;
}

ArrayRef server_variables(const Array& environment, const Array& argv) {
    ArrayRef server = environment.copy();
    const Value script = argv.is_empty() ? Value("") : argv.value_at(0);
    const bool has_file = script.as_string().view() != "Standard input code";
    server->set("PHP_SELF", script);
    server->set("SCRIPT_NAME", script);
    server->set("SCRIPT_FILENAME", has_file ? script : Value(""));
    server->set("PATH_TRANSLATED", has_file ? script : Value(""));
    const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
    server->set("DOCUMENT_ROOT", "");
    server->set("REQUEST_TIME_FLOAT", now.count());
    server->set("REQUEST_TIME", static_cast<int64_t>(now.count()));
    server->set("argv", argv);
    server->set("argc", argv.size());
    return server;
}

void set_global(std::string_view name, Value value) {
    runtime().globals->lvalue(runtime().intern(name)) = std::move(value);
}

} // namespace

void set_superglobals(const std::vector<std::string>& arguments) {
    const ArrayRef argv = Array::make(arguments.size());
    for (const std::string& argument : arguments) {
        argv->append(argument);
    }
    for (const char* name : {"_GET", "_POST", "_COOKIE", "_FILES"}) {
        set_global(name, Array::empty());
    }
    const ArrayRef variables = environment();
    set_global("argv", argv);
    set_global("argc", argv->size());
    const std::string order = lowercase(*runtime().settings.get("variables_order"));
    set_global("_ENV", order.find('e') != std::string::npos ? variables : Array::empty());
    set_global("_REQUEST", Array::empty());
    set_global("_SERVER",
               order.find('s') != std::string::npos ? server_variables(*variables, *argv) : Array::empty());
}

} // namespace calf
