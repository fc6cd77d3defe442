#include "runtime/moves/observers.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "runtime/model/runtime.h"
#include "runtime/moves/flags.h"
#include "runtime/moves/liveness.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

using enum Observers::Kind;

constexpr int64_t kIgnoreArguments = 2; // DEBUG_BACKTRACE_IGNORE_ARGS

struct TellingName {
    std::string_view name;
    unsigned kinds;
};

constexpr TellingName kTellingNames[] = {
    {"debug_backtrace", kTraceArguments},
    {"getTrace", kTraceArguments},
    {"debug_zval_dump", kLifetimes},
    {"var_dump", kLifetimes},
    {"spl_object_id", kLifetimes},
    {"spl_object_hash", kLifetimes},
    {"getHash", kLifetimes},
    {"WeakReference", kLifetimes},
    {"WeakMap", kLifetimes},
    {"gc_collect_cycles", kLifetimes},
    {"gc_status", kLifetimes},
    {"fopen", kLifetimes},
    {"tmpfile", kLifetimes},
    {"opendir", kLifetimes},
    {"set_error_handler", kHooks},
    {"set_exception_handler", kHooks},
    {"register_shutdown_function", kHooks},
    {"ob_start", kHooks},
    {"spl_autoload", kLoadingFunctions | kLoading},
    {"spl_autoload_register", kLoadingFunctions | kLoading},
};

constexpr std::string_view kDumpers[] = {"var_dump", "print_r", "var_export", "serialize", "debug_zval_dump"};

// For each byte, a bit for the length of each telling name that ends in it.
constexpr std::array<uint32_t, 256> kLengthsByLastByte = [] {
    std::array<uint32_t, 256> lengths{};
    for (const TellingName& telling : kTellingNames) {
        for (const char last : {to_lower(telling.name.back()), to_upper(telling.name.back())}) {
            lengths[static_cast<uint8_t>(last)] |= uint32_t{1} << telling.name.size();
        }
    }
    return lengths;
}();

// Rules out nearly every string with no look at its other bytes. A telling name may follow a namespace.
bool may_end_in_telling_name(std::string_view text) {
    if (text.empty()) return false;
    for (uint32_t lengths = kLengthsByLastByte[static_cast<uint8_t>(text.back())]; lengths != 0;
         lengths &= lengths - 1) {
        const size_t length = std::countr_zero(lengths);
        if (length >= text.size()) return length == text.size();
        if (text[text.size() - length - 1] == '\\') return true;
    }
    return false;
}

unsigned kinds_of(const Bytecode& code, uint32_t constant) {
    const Value& value = code.constants[constant];
    if (!value.is_string() || !may_end_in_telling_name(value.as_string())) return 0;
    const std::string_view name = short_name_in(code, {OperandKind::Const, constant});
    for (const TellingName& telling : kTellingNames) {
        if (name.size() == telling.name.size() && equals_ignoring_case(name, telling.name))
            return telling.kinds;
    }
    return 0;
}

// Whether the call that starts at `init` has DEBUG_BACKTRACE_IGNORE_ARGS as its first argument.
bool ignores_arguments(const Bytecode& code, uint32_t init) {
    if (code.ops[init].opcode != Opcode::INIT_FCALL_BY_NAME) return false;
    const Op& first = code.ops[init + 1];
    if (first.opcode == Opcode::FETCH_CONSTANT) {
        return short_name_in(code, first.op1) == "DEBUG_BACKTRACE_IGNORE_ARGS";
    }
    if (first.opcode != Opcode::SEND_VAL_EX || !first.op1.is_const() || !first.op2.is_none()) return false;
    const Value& options = code.constants[first.op1.index];
    return options.is_int() && (options.as_int() & kIgnoreArguments) != 0;
}

// Whether a function that gives a trace is named anywhere but in a call that leaves the arguments out.
bool asks_for_trace_arguments(const Bytecode& code) {
    for (uint32_t index = 0; index < code.ops.size(); ++index) {
        const Op& op = code.ops[index];
        for (const Operand operand : {op.op1, op.op2, op.op3}) {
            const bool names_trace = operand.is_const() && kinds_of(code, operand.index) == kTraceArguments;
            if (names_trace && !ignores_arguments(code, index)) return true;
        }
    }
    return false;
}

// A dump of an exception shows its trace, arguments and all.
bool dumps_caught_exception(const Bytecode& code) {
    std::vector<bool> is_caught(code.variables.size());
    std::vector<bool> is_dump(code.temporaries.size());
    for (const Op& op : code.ops) {
        if (op.opcode == Opcode::CATCH && op.op3.is_variable()) is_caught[op.op3.index] = true;
        if (op.opcode == Opcode::INIT_FCALL_BY_NAME) {
            const std::string name = lowercase(short_name_in(code, op.op1));
            is_dump[op.result.index] = std::count(std::begin(kDumpers), std::end(kDumpers), name) != 0;
        }
        const bool shows = op.opcode == Opcode::CAST ? static_cast<Type>(op.extended) == Type::Array
                                                     : sends_variable(op.opcode) && is_dump[op.op3.index];
        if (shows && op.op1.is_variable() && is_caught[op.op1.index]) return true;
    }
    return false;
}

bool runs_when_freed(const FunctionDeclaration& function) {
    const auto is_finally = [](const Handler& handler) { return handler.kind == Handler::Kind::Finally; };
    const std::vector<Handler>& handlers = function.body.handlers;
    if (function.is_generator && std::any_of(handlers.begin(), handlers.end(), is_finally)) return true;
    return function.name && equals_ignoring_case(*function.name, "__destruct");
}

bool aliases_destructor(const ClassDeclaration& cls) {
    return std::any_of(cls.trait_aliases.begin(), cls.trait_aliases.end(), [](const TraitAlias& rule) {
        return rule.alias && equals_ignoring_case(*rule.alias, "__destruct");
    });
}

} // namespace

Observers& Observers::current() {
    return runtime().state<Observers>();
}

bool Observers::sees_global(const String& name) {
    return has_any(kEveryGlobal) || (has_any(kNamedGlobal) && named_globals_.contains(name));
}

void Observers::read_units() {
    for (const Unit* unit : std::exchange(unread_, {})) {
        for (const auto& function : unit->functions) {
            read_function(*function);
        }
        for (const auto& cls : unit->classes) {
            if (aliases_destructor(*cls)) found_ |= kCodeOnFree;
        }
    }
}

void Observers::read_function(const FunctionDeclaration& function) {
    const Bytecode& code = function.body;
    const bool is_script = function.is_script();
    if (runs_when_freed(function)) found_ |= kCodeOnFree;
    if (!code.handlers.empty() && dumps_caught_exception(code)) found_ |= kTraceArguments;
    for (const Op& op : code.ops) {
        if (info(op.opcode).effect != Effect::SeesVariables && op.opcode != Opcode::BIND_GLOBAL) continue;
        if (op.opcode == Opcode::INCLUDE_OR_EVAL)
            found_ |= is_script ? kLoading : kLoading | kLoadingFunctions;
        read_global_access(code, op);
    }
    read_names(code);
}

// Any string may be a callable, so it need not stand in a call.
void Observers::read_names(const Bytecode& code) {
    unsigned kinds = 0;
    for (uint32_t constant = 0; constant < code.constants.size(); ++constant) {
        kinds |= kinds_of(code, constant);
    }
    if ((kinds & kTraceArguments) != 0 && !asks_for_trace_arguments(code)) kinds &= ~kTraceArguments;
    found_ |= kinds;
}

void Observers::read_global_access(const Bytecode& code, const Op& op) {
    const bool fetches = info(op.opcode).effect == Effect::SeesVariables && (op.flags & kGlobal) != 0;
    if (!fetches && op.opcode != Opcode::BIND_GLOBAL && op.opcode != Opcode::FETCH_GLOBALS) return;
    const std::string_view name = short_name_in(code, fetches ? op.op1 : op.op2);
    found_ |= name.empty() ? kEveryGlobal : kNamedGlobal;
    named_globals_.insert(name);
}

} // namespace calf
