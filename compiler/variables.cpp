// Reading variables, elements and properties, finding them for a write, isset() and unset().

#include <algorithm>
#include <utility>

#include "compiler/function_compiler.h"
#include "runtime/operations/conversions.h"

namespace calf::compiler {
namespace {

// Each table is in the order of Step::Kind.
constexpr Opcode kReadOpcodes[] = {Opcode::FETCH_R, Opcode::FETCH_DIM_R, Opcode::FETCH_OBJ_R,
                                   Opcode::FETCH_STATIC_PROP_R};
constexpr Opcode kQuietOpcodes[] = {Opcode::FETCH_IS, Opcode::FETCH_DIM_IS, Opcode::FETCH_OBJ_IS,
                                    Opcode::FETCH_STATIC_PROP_IS};
constexpr Opcode kWriteOpcodes[] = {Opcode::FETCH_W, Opcode::FETCH_DIM_W, Opcode::FETCH_OBJ_W,
                                    Opcode::FETCH_STATIC_PROP_W};
constexpr Opcode kReadWriteOpcodes[] = {Opcode::FETCH_RW, Opcode::FETCH_DIM_RW, Opcode::FETCH_OBJ_RW,
                                        Opcode::FETCH_STATIC_PROP_RW};
constexpr Opcode kBeforeUnsetOpcodes[] = {Opcode::FETCH_UNSET, Opcode::FETCH_DIM_UNSET,
                                          Opcode::FETCH_OBJ_UNSET, Opcode::FETCH_STATIC_PROP_UNSET};
constexpr Opcode kUnsetOpcodes[] = {Opcode::UNSET_VAR, Opcode::UNSET_DIM, Opcode::UNSET_OBJ,
                                    Opcode::UNSET_STATIC_PROP};
constexpr Opcode kIssetOpcodes[] = {Opcode::ISSET_ISEMPTY_VAR, Opcode::ISSET_ISEMPTY_DIM_OBJ,
                                    Opcode::ISSET_ISEMPTY_PROP_OBJ, Opcode::ISSET_ISEMPTY_STATIC_PROP};

// In the order of Fetch.
constexpr const Opcode* kFetchOpcodes[] = {kReadOpcodes, kQuietOpcodes, kWriteOpcodes, kReadWriteOpcodes,
                                           kBeforeUnsetOpcodes};

Opcode opcode_for(const Step& step, const Opcode* opcodes) {
    return opcodes[static_cast<size_t>(step.kind)];
}

PlaceUse use_by(const Step& next) {
    return next.kind == Step::Kind::Element ? PlaceUse::Element : PlaceUse::Property;
}

} // namespace

// Reads a whole chain of accesses and calls.
Operand FunctionCompiler::access(const ast::Expr& expr, Fetch mode) {
    if (expr.is<ast::Variable>()) return access_link(expr, mode);
    const ShortCircuit outer = std::exchange(short_circuit_, {null_jumps_.size()});
    const Operand result = access_link(expr, mode);
    end_short_circuit(outer, result, nullptr, mode);
    return result;
}

// Reads the first part of a chain, whose ?-> jumps go on to the end of the whole.
Operand FunctionCompiler::access_link(const ast::Expr& expr, Fetch mode) {
    file_.check_depth();
    file_.line = expr.line;
    switch (expr.kind) {
    case ast::Kind::Variable: {
        const Place place = prepare_variable(expr.as<ast::Variable>());
        return place.base.is_variable() && place.steps.empty() ? place.base : fetch(place, mode);
    }
    case ast::Kind::Call:
        return function_call(expr.as<ast::Call>());
    case ast::Kind::MethodCall:
        return method_call(expr.as<ast::MethodCall>());
    case ast::Kind::StaticCall:
        return static_call(expr.as<ast::StaticCall>());
    default:
        return ast::is_variable(expr) ? fetch(prepare(expr, mode), mode) : expression(expr);
    }
}

void FunctionCompiler::jump_if_null(Operand object) {
    if (null_jumps_.size() == short_circuit_.first_jump) short_circuit_.end = emitter_.new_label();
    null_jumps_.push_back(emitter_.size());
    emitter_.emit_jump({.opcode = Opcode::JMP_NULL, .op1 = object}, short_circuit_.end);
}

// Only now is it known what the jumps must give, and in which temporary.
void FunctionCompiler::end_short_circuit(ShortCircuit outer, Operand result, const Value& if_null,
                                         Fetch mode) {
    const ShortCircuit ended = std::exchange(short_circuit_, outer);
    if (null_jumps_.size() == ended.first_jump) return;

    const Operand given = emitter_.constant(if_null);
    while (null_jumps_.size() > ended.first_jump) {
        Op& jump = emitter_.op_at(null_jumps_.pop_back());
        jump.result = result;
        jump.op2 = given;
        if (mode == Fetch::Quiet) jump.flags |= kQuiet;
    }
    emitter_.bind(ended.end);
}

// Evaluates the operands of a variable, element or property.
Place FunctionCompiler::prepare(const ast::Expr& expr, Fetch mode) {
    file_.check_depth();
    file_.line = expr.line;
    switch (expr.kind) {
    case ast::Kind::Variable:
        return prepare_variable(expr.as<ast::Variable>());
    case ast::Kind::Index:
        return prepare_index(expr.as<ast::Index>(), mode);
    case ast::Kind::Property:
        return prepare_property(expr.as<ast::Property>(), mode);
    default:
        break;
    }
    const auto& property = expr.as<ast::StaticProperty>();
    Operand cls = class_operand(*property.class_ref);
    if (cls.is_variable() && !is_read(mode)) cls = emitter_.copy(cls); // The assigned value may change it.
    if (cls.is_temporary() && !is_read(mode)) {
        // A bad class is reported before that value is computed. An isset() does nothing but look it up.
        emitter_.discard(emitter_.emit_value({.opcode = Opcode::ISSET_ISEMPTY_STATIC_PROP,
                                              .op1 = emitter_.duplicate(cls),
                                              .op2 = emitter_.name("")}));
    }
    const Operand name = member_name(*property.name);
    return {cls, {{Step::Kind::StaticProperty, name, file_.line}}};
}

Place FunctionCompiler::prepare_variable(const ast::Variable& variable) {
    const std::string_view name = variable_name(variable);
    if (name == "this") {
        function_.uses_this = true;
        return {{OperandKind::This}};
    }
    if (name == "GLOBALS") return {emitter_.emit_value({.opcode = Opcode::FETCH_GLOBALS})};
    if (is_superglobal(name)) return {emitter_.name(name), {{Step::Kind::Named, {}, file_.line, kGlobal}}};
    if (!name.empty()) return {emitter_.variable(name)};
    const Operand computed_name = member_name(*variable.name);
    return {computed_name, {{Step::Kind::Named, {}, file_.line}}};
}

Place FunctionCompiler::prepare_index(const ast::Index& index, Fetch mode) {
    if (variable_name(*index.base) == "GLOBALS") {
        if (!index.index) file_.fail("Cannot append to $GLOBALS");
        const Operand name = member_name(*index.index);
        return {name, {{Step::Kind::Named, {}, file_.line, kGlobal}}};
    }

    Place place = prepare_container(*index.base, mode, Step::Kind::Element);
    if (!index.index && is_read(mode)) file_.fail("Cannot use [] for reading");
    if (!index.index && mode == Fetch::Unset) file_.fail("Cannot use [] for unsetting");
    if (in_constant_expression_) place = {fetch(place, mode)};
    const Operand key = index.index ? expression(*index.index) : Operand{};
    if (in_constant_expression_)
        refuse_type(place.base, may_be::kObject, "Cannot use [] on objects in constant expression");
    place.steps.push_back({Step::Kind::Element, key, file_.line});
    return place;
}

Place FunctionCompiler::prepare_property(const ast::Property& property, Fetch mode) {
    Place place = prepare_container(*property.object, mode, Step::Kind::Property);
    if (property.nullsafe) {
        place = {fetch(place, mode)};
        jump_if_null(place.base);
    }
    if (in_constant_expression_) place = {fetch(place, mode)};
    Operand name = member_name(*property.name);
    if (in_constant_expression_) {
        if (!name.is_const()) name = cast_to_string(name);
        guard_constant_property(place.base);
    }
    place.steps.push_back({Step::Kind::Property, name, file_.line});
    return place;
}

Place FunctionCompiler::prepare_container(const ast::Expr& container, Fetch mode, Step::Kind next) {
    if (ast::is_variable(container)) return prepare(container, mode);
    const Operand value = access_link(container, Fetch::Read);
    if (is_read(mode)) return {value};
    if (ast::is_call(container) && is_call_result(value)) {
        // An object is written through whether or not it came by reference.
        return {value, {}, next == Step::Kind::Element && keep_returned_reference(value)};
    }
    if (mode == Fetch::Argument) return {value};
    if (ast::is_call(container)) file_.fail("Cannot use result of built-in function in write context");
    file_.fail("Cannot use temporary expression in write context");
}

// The name of a variable or property. A constant one is always a string.
Operand FunctionCompiler::member_name(const ast::Expr& name) {
    const Operand operand = expression(name);
    const Value* value = emitter_.value_of(operand);
    if (!value || value->is_string()) return operand;
    return value->is_array() || is_nan(*value) ? emitter_.copy(operand)
                                               : emitter_.constant(to_string(*value));
}

// Emits every fetch. A write fetch gives a place, which the next op must use as `use` says.
// `stored` is the value that will be assigned there, if that is known.
Operand FunctionCompiler::fetch(const Place& place, Fetch mode, PlaceUse use, Operand stored) {
    return fetch_steps(place, place.steps.size(), mode, use, stored);
}

// Emits all fetches but the last, and gives the op that takes the last step's operands instead.
Op FunctionCompiler::last_step(const Place& place, Opcode opcode, Fetch mode, Operand stored) {
    const Step& step = place.steps.back();
    const Operand container = fetch_steps(place, place.steps.size() - 1, mode, use_by(step), stored);
    return {.opcode = opcode, .flags = step.flags, .op1 = container, .op2 = step.key, .line = step.line};
}

Operand FunctionCompiler::fetch_steps(const Place& place, size_t count, Fetch mode, PlaceUse use,
                                      Operand stored) {
    Operand current = place.base;
    if (is_read(mode)) {
        // Even a quiet fetch of $this fails without an object.
        const bool must_check_this =
            mode == Fetch::Quiet && current.kind == OperandKind::This && !has_object();
        if (place.base_may_be_reference || must_check_this) current = emitter_.copy(current);
    } else if (place.steps.empty() || place.steps.front().kind == Step::Kind::Element) {
        current = modifiable(current);
    }

    for (size_t i = 0; i < count; ++i) {
        const Step& step = place.steps[i];
        Op op{.opcode = opcode_for(step, kFetchOpcodes[static_cast<size_t>(mode)]),
              .flags = step.flags,
              .op1 = current,
              .op2 = step.key,
              .line = step.line};
        if (!is_read(mode))
            op.extended = static_cast<uint32_t>(i + 1 < count ? use_by(place.steps[i + 1]) : use);
        if (op.opcode == Opcode::FETCH_DIM_W || op.opcode == Opcode::FETCH_DIM_RW) op.op3 = stored;
        current = emitter_.emit_value(op);
    }
    return current;
}

bool FunctionCompiler::has_object() const {
    return function_.kind == FunctionDeclaration::Kind::Method && !function_.modifiers.is_static;
}

// An op that writes to its operand gets a copy of a constant or of $this.
Operand FunctionCompiler::modifiable(Operand operand) {
    return operand.is_const() || operand.kind == OperandKind::This ? emitter_.copy(operand) : operand;
}

// A place or a call's result, for the next op to bind.
Operand FunctionCompiler::reference_source(const ast::Expr& expr) {
    check_referenceable(expr);
    if (ast::is_variable(expr)) return fetch(prepare(expr, Fetch::Write), Fetch::Write, PlaceUse::Reference);
    const Operand result = expression(expr);
    keep_returned_reference(result);
    return modifiable(result);
}

Operand FunctionCompiler::make_reference(const ast::Expr& expr) {
    return emitter_.emit_value({.opcode = Opcode::MAKE_REF, .op1 = reference_source(expr)});
}

Operand FunctionCompiler::isset(const ast::Isset& expr) {
    if (expr.operands.size() == 1) return isset_or_empty(*expr.operands[0], false);
    const Label end = emitter_.new_label();
    const Operand result = emitter_.temporary();
    for (const ast::Expr* operand : expr.operands.first(expr.operands.size() - 1)) {
        emitter_.emit_jump(
            {.opcode = Opcode::JMPZ_EX, .result = result, .op1 = isset_or_empty(*operand, false)}, end);
    }
    emitter_.move(result, isset_or_empty(*expr.operands.back(), false));
    emitter_.bind(end);
    return result;
}

Operand FunctionCompiler::isset_or_empty(const ast::Expr& expr, bool is_empty) {
    if (!ast::is_variable(expr)) {
        if (is_empty) return emitter_.emit_value({.opcode = Opcode::BOOL_NOT, .op1 = expression(expr)});
        file_.fail(
            R"(Cannot use isset() on the result of an expression (you can use "null !== expression" instead))");
    }
    if (variable_name(expr) == "GLOBALS") return emitter_.constant(!is_empty);
    if (const auto* index = expr.try_as<ast::Index>(); index && !index->index)
        file_.fail("Cannot use [] for reading");

    const ShortCircuit outer = std::exchange(short_circuit_, {null_jumps_.size()});
    const Place place = prepare(expr, Fetch::Quiet);
    Op test = place.steps.empty()
                  ? Op{.opcode = Opcode::ISSET_ISEMPTY_CV, .op1 = place.base}
                  : last_step(place, opcode_for(place.steps.back(), kIssetOpcodes), Fetch::Quiet);
    if (is_empty) test.flags |= kEmpty;
    const Operand result = emitter_.emit_value(test);
    end_short_circuit(outer, result, is_empty, Fetch::Quiet);
    return result;
}

void FunctionCompiler::unset(const ast::Expr& target) {
    file_.line = target.line;
    check_writable(target);
    if (variable_name(target) == "this") file_.fail("Cannot unset $this");
    if (const auto* index = target.try_as<ast::Index>(); index && !index->index) {
        file_.fail("Cannot use [] for unsetting");
    }
    const Place place = prepare(target, Fetch::Unset);
    emitter_.emit(place.steps.empty()
                      ? Op{.opcode = Opcode::UNSET_CV, .op1 = place.base}
                      : last_step(place, opcode_for(place.steps.back(), kUnsetOpcodes), Fetch::Unset));
}

void FunctionCompiler::check_writable(const ast::Expr& target) const {
    if (target.is<ast::Call>()) file_.fail("Can't use function return value in write context");
    if (ast::is_call(target)) file_.fail("Can't use method return value in write context");
    if (has_nullsafe(target)) file_.fail("Can't use nullsafe operator in write context");
    if (!ast::is_variable(target)) file_.fail("Cannot use temporary expression in write context");
    if (variable_name(target) == "GLOBALS") {
        file_.fail("$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax");
    }
}

void FunctionCompiler::check_referenceable(const ast::Expr& source) const {
    if (has_nullsafe(source)) file_.fail("Cannot take reference of a nullsafe chain");
}

} // namespace calf::compiler
