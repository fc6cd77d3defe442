// Calls and `new`. The callee is not known yet, so every argument is sent in the form that asks it.

#include <algorithm>

#include "compiler/class_compiler.h"
#include "compiler/function_compiler.h"
#include "frontend/printer.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf::compiler {
namespace {

// Not for a call with too few or too many arguments. Only a variadic one takes named arguments as well.
bool is_hidden_in_traces(const Builtin& builtin, size_t argument_count) {
    if ((builtin.traits & kHiddenInTraces) == 0) return false;
    const bool is_variadic = (builtin.traits & kTakesNamedVariadics) != 0;
    return is_variadic ? argument_count >= 1 : argument_count == builtin.accepted_types.size();
}

bool is_positional(const ast::Argument& argument) {
    return argument.name.empty() && !argument.unpacks;
}

uint32_t positional_count(const ast::Arguments& arguments) {
    const auto end = std::find_if_not(arguments.items.begin(), arguments.items.end(), is_positional);
    return static_cast<uint32_t>(end - arguments.items.begin());
}

bool takes_by_reference(const FunctionDeclaration& function, size_t position) {
    if (position < function.parameters.size()) return function.parameters[position].by_reference;
    return function.is_variadic() && function.parameters.back().by_reference;
}

// PHP passes these by reference with a notice, as it does a call's result, where other values are an error.
bool is_referenceable_result(const ast::Expr& expr) {
    if (const auto* unary = expr.try_as<ast::Unary>())
        return unary->op == ast::UnaryOp::Silence && ast::is_call(*unary->operand);
    return expr.is<ast::New>() || expr.is<ast::Yield>() || expr.is<ast::Include>() ||
           expr.is<ast::AssignRef>();
}

bool spans_lines(const ast::Arguments& arguments) {
    return arguments.items.size() > 1 &&
           arguments.items.front().value->line != arguments.items.back().value->line;
}

bool is_plain_variable(const ast::Argument& argument) {
    return argument.value->is<ast::Variable>();
}

// Whether an argument that has to be computed follows a plain variable.
bool computes_after_variable(const ast::Arguments& arguments) {
    const auto variable = std::find_if(arguments.items.begin(), arguments.items.end(), is_plain_variable);
    return !std::all_of(variable, arguments.items.end(), is_plain_variable);
}

// The names, if each can wait in a slot after the positional arguments. Else null.
ArrayRef names_for_slots(const ast::Arguments& arguments) {
    if (std::all_of(arguments.items.begin(), arguments.items.end(), is_positional)) return nullptr;
    ArrayRef names = Array::make_hash(arguments.items.size());
    for (const ast::Argument& argument : arguments.items) {
        if (is_positional(argument)) continue;
        const ArrayKey name = ArrayKey::verbatim(intern(argument.name));
        if (argument.unpacks || names->contains(name)) return nullptr;
        names->set(name, nullptr);
    }
    return names;
}

Op with_opcode(Op op, Opcode opcode, Operand op1) {
    op.opcode = opcode;
    op.op1 = op1;
    return op;
}

} // namespace

Operand FunctionCompiler::function_call(const ast::Call& call) {
    if (const auto* name = call.callee->try_as<ast::Name>()) {
        return named_call(file_.names.resolve(ast::SymbolKind::Function, *name), call);
    }
    const Operand callee = expression(*call.callee);
    const Value* text = emitter_.value_of(callee);
    if (text && text->is_string() && text->as_string().view().find("::") == std::string_view::npos) {
        const std::string_view name = text->as_string();
        return named_call({std::string(name.substr(name.starts_with('\\') ? 1 : 0))}, call);
    }
    const Operand frame = begin_call({.opcode = Opcode::INIT_DYNAMIC_CALL, .op1 = callee}, call.arguments);
    return finish_call(frame, call.arguments, call.line, VariableLines::OfFirstArgument);
}

Operand FunctionCompiler::named_call(const ResolvedName& callee, const ast::Call& call) {
    const bool is_certain = callee.fallback.empty();
    if (!call.arguments.makes_closure &&
        equals_ignoring_case(is_certain ? callee.name : callee.fallback, "assert")) {
        return assertion(callee, call);
    }
    const Builtin* builtin = is_certain ? runtime().library->find_function(lowercase(callee.name)) : nullptr;
    if (builtin != nullptr) {
        if (const std::optional<Operand> result = intrinsic_call(builtin->intrinsic, call.arguments))
            return *result;
    }
    if (is_certain) check_argument_places(callee.name, call.arguments);
    if (is_frameless_in_php(callee, call.arguments)) return frameless_call(callee, call);
    const bool is_unknown = !is_certain || (spans_lines(call.arguments) && !file_.find_function(callee.name));
    const Operand result =
        finish_call(begin_call(call_of_function(callee), call.arguments), call.arguments, call.line,
                    is_unknown ? VariableLines::OfFirstArgument : VariableLines::Own);
    if (builtin == nullptr || call.arguments.makes_closure ||
        positional_count(call.arguments) != call.arguments.items.size())
        return result;
    if ((builtin->traits & kOpcodeInPhp) != 0) unreferenceable_result_ = result;
    if (is_hidden_in_traces(*builtin, call.arguments.items.size())) {
        Op& direct_call = *emitter_.producer_of(result);
        direct_call.flags |= kQuiet;
        direct_call.line = file_.line;
    }
    return result;
}

bool FunctionCompiler::is_frameless_in_php(const ResolvedName& callee,
                                           const ast::Arguments& arguments) const {
    const bool is_certain = callee.fallback.empty();
    const size_t count = arguments.items.size();
    if (arguments.makes_closure || positional_count(arguments) != count) return false;
    const Builtin* builtin =
        runtime().library->find_function(lowercase(is_certain ? callee.name : callee.fallback));
    if (builtin == nullptr || !builtin->is_frameless_in_php(count)) return false;
    return is_certain || (!in_namespaced_frameless_call_ && !file_.find_function(callee.name));
}

// PHP reads the plain variables of such a call last: max($i, $i++) sees the new $i.
Operand FunctionCompiler::frameless_call(const ResolvedName& callee, const ast::Call& call) {
    const bool is_certain = callee.fallback.empty();
    const bool was_inside = in_namespaced_frameless_call_;
    in_namespaced_frameless_call_ = was_inside || !is_certain;
    const Operand frame = begin_call(call_of_function(callee), call.arguments);
    if (computes_after_variable(call.arguments)) {
        SmallVector<Operand, 4> operands;
        for (const ast::Argument& argument : call.arguments.items) {
            operands.push_back(expression(*argument.value));
        }
        for (uint32_t position = 0; position < operands.size(); ++position) {
            const Operand operand = operands[position];
            const Opcode opcode = operand.is_variable() ? Opcode::SEND_VAR_EX : Opcode::SEND_VAL_EX;
            emitter_.emit(
                with_opcode({.op3 = frame, .extended = position, .line = call.line}, opcode, operand));
        }
    } else {
        send_arguments(frame, call.arguments, VariableLines::OfFirstArgument);
    }
    in_namespaced_frameless_call_ = was_inside;
    const Operand result =
        emitter_.emit_value({.opcode = Opcode::DO_FCALL, .flags = kQuiet, .op1 = frame, .line = call.line});
    if (is_certain) unreferenceable_result_ = result;
    return result;
}

std::optional<Operand> FunctionCompiler::intrinsic_call(const Intrinsic& intrinsic,
                                                        const ast::Arguments& arguments) {
    const size_t count = arguments.items.size();
    if (intrinsic.opcode == Opcode::NOP || intrinsic.argument_count != count ||
        positional_count(arguments) != count)
        return std::nullopt;
    Op op{.opcode = intrinsic.opcode,
          .op1 = expression(*arguments.items[0].value),
          .extended = intrinsic.extended};
    if (count == 2) op.op2 = expression(*arguments.items[1].value);
    return emitter_.emit_value(op);
}

// An argument that can be passed in only one way is refused now, if the callee is known to want the other.
void FunctionCompiler::check_argument_places(std::string_view callee, const ast::Arguments& arguments) const {
    const uint32_t count = positional_count(arguments);
    for (uint32_t position = 0; position < count; ++position) {
        const ast::Expr& value = *arguments.items[position].value;
        const bool is_write_only = has_append(value);
        const bool is_read_only = ast::is_variable(value) && !ast::is_variable_or_call(base_of(value));
        const FunctionDeclaration* function =
            is_write_only || is_read_only ? file_.find_function(callee) : nullptr;
        if (!function) continue;
        if (takes_by_reference(*function, position)) {
            if (is_read_only) file_.fail("Cannot use temporary expression in write context");
        } else if (is_write_only) {
            file_.fail("Cannot use [] for reading");
        }
    }
}

// A lone condition gets its own source text as the message.
Operand FunctionCompiler::assertion(const ResolvedName& callee, const ast::Call& call) {
    if (runtime().settings.assertions < 0) return emitter_.constant(true);

    std::string text;
    ast::StringLiteral message{};
    std::vector<ast::Argument> items(call.arguments.items.begin(), call.arguments.items.end());
    if (items.size() == 1) {
        text = fmt::format("assert({})", ast::print(items[0]));
        message.kind = ast::Kind::StringLiteral;
        message.line = call.line;
        message.value = text;
        items.push_back({items[0].name.empty() ? "" : "description", &message});
    }

    const Label end = emitter_.new_label();
    const size_t check = emitter_.size();
    emitter_.emit_jump({.opcode = Opcode::ASSERT_CHECK}, end);
    const ast::Arguments arguments{items};
    const Operand result = finish_call(begin_call(call_of_function(callee), arguments), arguments, call.line,
                                       VariableLines::Own);
    emitter_.op_at(check).result = result;
    emitter_.bind(end);
    return result;
}

Operand FunctionCompiler::method_call(const ast::MethodCall& call) {
    if (call.arguments.makes_closure && has_nullsafe(call)) {
        file_.fail("Cannot combine nullsafe operator with Closure creation");
    }
    const Operand object = access_link(*call.object, Fetch::Read);
    if (call.nullsafe) jump_if_null(object);
    const Op init{.opcode = Opcode::INIT_METHOD_CALL, .op1 = object, .op2 = method_name(*call.name)};
    return finish_call(begin_call(init, call.arguments), call.arguments, call.name->line,
                       variable_lines(init, call.arguments));
}

Operand FunctionCompiler::static_call(const ast::StaticCall& call) {
    if (const std::optional<Operand> result = parent_hook_call(call)) return *result;
    Operand cls = class_operand(*call.class_ref);
    if (cls.is_variable() && !call.name->is<ast::StringLiteral>())
        cls = emitter_.copy(cls); // The name may change it.
    const Op init{.opcode = Opcode::INIT_STATIC_METHOD_CALL, .op1 = cls, .op2 = method_name(*call.name)};
    return finish_call(begin_call(init, call.arguments), call.arguments, call.name->line,
                       variable_lines(init, call.arguments));
}

// PHP knows the methods that the class has declared so far, unless they can be overridden. A class that is
// named is taken to be loaded.
FunctionCompiler::VariableLines FunctionCompiler::variable_lines(const Op& init,
                                                                 const ast::Arguments& arguments) const {
    const Value* name = emitter_.value_of(init.op2);
    if (!name || !spans_lines(arguments)) return VariableLines::OfFirstArgument;
    if (init.op1.is_const()) return VariableLines::Own;
    const bool is_self = init.op1.kind == OperandKind::Self;
    if ((!is_self && init.op1.kind != OperandKind::This) || !scope_.cls || !scope_.knows_class())
        return VariableLines::OfFirstArgument;

    const auto is_callee = [&](const FunctionDeclaration* method) {
        const Modifiers& modifiers = method->modifiers;
        return (is_self || modifiers.is_final || modifiers.visibility == Visibility::Private) &&
               equals_ignoring_case(*method->name, name->as_string());
    };
    const auto& methods = scope_.cls->declaration.methods;
    return std::any_of(methods.begin(), methods.end(), is_callee) ? VariableLines::Own
                                                                  : VariableLines::OfFirstArgument;
}

Operand FunctionCompiler::method_name(const ast::Expr& name) {
    const Operand operand = expression(name);
    const Value* value = emitter_.value_of(operand);
    if (value && !value->is_string()) file_.fail("Method name must be a string");
    return operand;
}

Operand FunctionCompiler::instantiation(const ast::New& expr) {
    if (expr.arguments.makes_closure) file_.fail("Cannot create Closure for new expression");
    const Operand cls =
        expr.class_ref
            ? whole_class_operand(*expr.class_ref)
            : emitter_.emit_value({.opcode = Opcode::DECLARE_ANON_CLASS,
                                   .extended = compile_class(scope_, *expr.anonymous_class, false)});
    const Operand object = emitter_.temporary();
    const Operand frame = emitter_.temporary(TemporaryKind::Call);
    emitter_.emit({.opcode = Opcode::NEW,
                   .result = object,
                   .op1 = cls,
                   .op2 = frame,
                   .extended = positional_count(expr.arguments)});
    emitter_.discard(finish_call(frame, expr.arguments, expr.line, VariableLines::OfFirstArgument));
    return object;
}

Op FunctionCompiler::call_of_function(const ResolvedName& callee) {
    return {.opcode = Opcode::INIT_FCALL_BY_NAME,
            .op1 = emitter_.name(callee.name),
            .op2 = callee.fallback.empty() ? Operand{} : emitter_.name(callee.fallback)};
}

Operand FunctionCompiler::begin_call(Op init, const ast::Arguments& arguments) {
    init.extended = positional_count(arguments);
    return emitter_.emit_value(init, TemporaryKind::Call);
}

Operand FunctionCompiler::finish_call(Operand frame, const ast::Arguments& arguments, uint32_t line,
                                      VariableLines lines) {
    if (arguments.makes_closure)
        return emitter_.emit_value(
            {.opcode = Opcode::CALLABLE_CONVERT, .op1 = frame, .extended = in_constant_expression_});
    const Operand names = send_arguments(frame, arguments, lines);
    return emitter_.emit_value({.opcode = Opcode::DO_FCALL, .op1 = frame, .op2 = names, .line = line});
}

// Whether the last op is a call that gives `result`. A built-in that became an opcode is none.
bool FunctionCompiler::is_call_result(Operand result) {
    const Op* producer = emitter_.producer_of(result);
    return producer && producer->opcode == Opcode::DO_FCALL && result != unreferenceable_result_;
}

// Lets the call that was just compiled give a reference, if it is a real one.
bool FunctionCompiler::keep_returned_reference(Operand result) {
    if (!is_call_result(result)) return false;
    emitter_.producer_of(result)->flags |= kByReference;
    return true;
}

// Returns the op2 of the DO_FCALL.
Operand FunctionCompiler::send_arguments(Operand frame, const ast::Arguments& arguments,
                                         VariableLines lines) {
    const ArrayRef names = names_for_slots(arguments);
    bool after_name = false;
    bool after_unpacking = false;
    uint32_t position = 0;
    for (const ast::Argument& argument : arguments.items) {
        const bool is_moved_up =
            lines == VariableLines::OfFirstArgument && argument.value->is<ast::Variable>();
        const uint32_t line = is_moved_up ? arguments.items.front().value->line : 0;
        if (argument.unpacks) {
            if (after_name) file_.fail("Cannot use argument unpacking after named arguments");
            after_unpacking = true;
            emitter_.emit({.opcode = Opcode::SEND_UNPACK,
                           .op1 = modifiable(expression(*argument.value)),
                           .op3 = frame});
        } else if (!argument.name.empty()) {
            after_name = true;
            Op op{.op2 = emitter_.name(argument.name), .op3 = frame, .line = line};
            if (names) {
                op.flags = kHasNames;
                op.extended = position++;
            }
            send(op, *argument.value);
        } else {
            if (after_unpacking) file_.fail("Cannot use positional argument after argument unpacking");
            if (after_name) file_.fail("Cannot use positional argument after named argument");
            send({.op3 = frame, .extended = position++, .line = line}, *argument.value);
        }
    }
    return names ? emitter_.constant(names) : Operand{};
}

// `op` says which call gets the argument, and where.
void FunctionCompiler::send(Op op, const ast::Expr& value) {
    if (ast::is_variable(value) && !has_nullsafe(value)) return send_place(op, value);
    if (const std::optional<Operand> reference = assign_giving_reference(value)) {
        return emitter_.emit(with_opcode(op, Opcode::SEND_VAR_NO_REF_EX, *reference));
    }
    const Operand operand = expression(value);
    const bool is_result =
        is_referenceable_result(value) || (ast::ends_in_call(value) && keep_returned_reference(operand));
    emitter_.emit(with_opcode(op, is_result ? Opcode::SEND_VAR_NO_REF_EX : Opcode::SEND_VAL_EX, operand));
}

// An element or property is fetched for writing on one path and for reading on the other.
void FunctionCompiler::send_place(Op op, const ast::Expr& value) {
    const Place place = prepare(value, Fetch::Argument);
    if (place.steps.empty()) {
        emitter_.emit(with_opcode(op, place.base.is_variable() ? Opcode::SEND_VAR_EX : Opcode::SEND_VAL_EX,
                                  place.base));
        return;
    }

    const Label by_value = emitter_.new_label();
    const Label end = emitter_.new_label();
    emitter_.emit_jump(with_opcode(op, Opcode::CHECK_FUNC_ARG, {}), by_value);
    const ast::Expr& base = base_of(value);
    if (!ast::is_variable_or_call(base) && !is_referenceable_result(base))
        throw_error("Cannot use temporary expression in write context");
    emitter_.emit(with_opcode(op, Opcode::SEND_REF, fetch(place, Fetch::Write, PlaceUse::Reference)));
    emitter_.jump(end);

    emitter_.bind(by_value);
    if (has_append(value)) {
        throw_error("Cannot use [] for reading");
    } else {
        emitter_.emit(with_opcode(op, Opcode::SEND_VAL_EX, fetch(place, Fetch::Read)));
    }
    emitter_.bind(end);
}

} // namespace calf::compiler
