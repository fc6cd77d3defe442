// Statements, but for switch and those of the top level.

#include "compiler/function_compiler.h"

namespace calf::compiler {

void FunctionCompiler::statements(ast::StmtList list) {
    for (const ast::Stmt* each : list) {
        statement(*each);
    }
}

void FunctionCompiler::statement(const ast::Stmt& statement) {
    using ast::Kind;
    file_.check_depth();
    file_.line = statement.line;
    switch (statement.kind) {
    case Kind::Block:
        return statements(statement.as<ast::Block>().statements);
    case Kind::ExprStmt:
        return evaluate(*statement.as<ast::ExprStmt>().expr);
    case Kind::If:
        return if_statement(statement.as<ast::If>());
    case Kind::Foreach:
        return foreach_statement(statement.as<ast::Foreach>());
    case Kind::Switch:
        return switch_statement(statement.as<ast::Switch>());
    case Kind::Break:
        return break_statement(statement.as<ast::Break>());
    case Kind::Return:
        return return_statement(statement.as<ast::Return>());
    case Kind::Goto:
        return flow_.emit_goto(statement.as<ast::Goto>().label);
    case Kind::Label:
        return flow_.define_label(statement.as<ast::Label>().name);
    case Kind::Try:
        return try_statement(statement.as<ast::Try>());
    case Kind::Declare:
        return declare_directives(statement.as<ast::Declare>());
    case Kind::Function:
        return declare_function(statement.as<ast::Function>(), false);
    case Kind::Class:
        return declare_class(statement.as<ast::Class>(), false);
    case Kind::While:
    case Kind::DoWhile:
    case Kind::For:
        return loop_statement(statement);
    default:
        return list_statement(statement);
    }
}

// The statements that do the same to each item of a list.
void FunctionCompiler::list_statement(const ast::Stmt& statement) {
    if (const auto* echo = statement.try_as<ast::Echo>()) {
        for (const ast::Expr* value : echo->values) {
            emitter_.emit({.opcode = Opcode::ECHO, .op1 = expression(*value)});
        }
    } else if (const auto* removal = statement.try_as<ast::Unset>()) {
        for (const ast::Expr* target : removal->targets) {
            unset(*target);
        }
    } else if (const auto* global = statement.try_as<ast::Global>()) {
        for (const ast::Expr* variable : global->variables) {
            global_variable(variable->as<ast::Variable>());
        }
    } else {
        for (const ast::Definition& variable : statement.as<ast::StaticVariables>().variables) {
            static_variable(variable);
        }
    }
}

// Compiles an expression for its effects alone.
void FunctionCompiler::evaluate(const ast::Expr& expr) {
    const auto* assignment = expr.try_as<ast::Assign>();
    if (assignment && (try_parallel_assign(*assignment) || try_assign_in_arms(*assignment))) return;
    const Operand result = expression(expr);
    // Reading $this fails if there is none.
    emitter_.discard(result.kind == OperandKind::This ? emitter_.copy(result) : result);
}

void FunctionCompiler::if_statement(const ast::If& statement) {
    const Label end = emitter_.new_label();
    for (const ast::IfBranch& each : statement.branches) {
        const Label next = emitter_.new_label();
        if (each.condition) branch(*each.condition, false, next);
        this->statement(*each.body);
        if (&each != &statement.branches.back()) emitter_.jump(end);
        emitter_.bind(next);
    }
    emitter_.bind(end);
}

void FunctionCompiler::loop_statement(const ast::Stmt& statement) {
    if (const auto* plain = statement.try_as<ast::While>())
        return loop({&plain->condition, 1}, {}, *plain->body, true);
    if (const auto* plain = statement.try_as<ast::DoWhile>())
        return loop({&plain->condition, 1}, {}, *plain->body, false);
    const auto& counted = statement.as<ast::For>();
    for (const ast::Expr* initializer : counted.initializers) {
        evaluate(*initializer);
    }
    loop(counted.conditions, counted.steps, *counted.body, true);
}

// The test stands at the bottom, so that a round takes one jump.
void FunctionCompiler::loop(ast::ExprList conditions, ast::ExprList steps, const ast::Stmt& body,
                            bool tests_first) {
    const Label start = emitter_.new_label();
    const Label next_round = emitter_.new_label();
    const Label test = emitter_.new_label();
    const Label end = emitter_.new_label();
    if (tests_first && !conditions.empty()) emitter_.jump(test);
    emitter_.bind(start);
    loop_body(body, end, next_round);

    emitter_.bind(next_round);
    for (const ast::Expr* step : steps) {
        evaluate(*step);
    }
    emitter_.bind(test);
    if (conditions.empty()) {
        emitter_.jump(start);
    } else {
        for (const ast::Expr* condition : conditions.first(conditions.size() - 1)) {
            evaluate(*condition);
        }
        branch(*conditions.back(), true, start);
    }
    emitter_.bind(end);
}

void FunctionCompiler::loop_body(const ast::Stmt& body, Label exit, Label repeat) {
    flow_.enter({Region::Kind::Loop, exit, repeat});
    statement(body);
    flow_.leave();
}

void FunctionCompiler::foreach_statement(const ast::Foreach& statement) {
    const ast::Expr* key_target = statement.key.expr;
    if (statement.key.by_reference) file_.fail("Key element cannot be a reference");
    if (key_target && key_target->is<ast::ArrayLiteral>()) file_.fail("Cannot use list as key element");
    const bool by_reference = statement.value.by_reference || takes_references(*statement.value.expr);

    const Label next_round = emitter_.new_label();
    const Label done = emitter_.new_label();
    const Label end = emitter_.new_label();
    const Operand subject = foreach_subject(*statement.subject, by_reference);
    const Operand state = emitter_.temporary();
    emitter_.emit_jump(
        {.opcode = by_reference ? Opcode::FE_RESET_RW : Opcode::FE_RESET_R, .result = state, .op1 = subject},
        end);

    emitter_.bind(next_round);
    const Op fetch{.opcode = by_reference ? Opcode::FE_FETCH_RW : Opcode::FE_FETCH_R,
                   .result = emitter_.temporary(),
                   .op1 = state,
                   .op2 = key_target ? emitter_.temporary() : Operand{}};
    emitter_.emit_jump(fetch, done);
    assign_to(*statement.value.expr, fetch.result, by_reference);
    if (key_target) assign_to(*key_target, fetch.op2, false);
    loop_body(*statement.body, done, next_round);

    file_.line = statement.line;
    emitter_.jump(next_round);
    emitter_.bind(done);
    emitter_.discard(state);
    emitter_.bind(end);
}

Operand FunctionCompiler::foreach_subject(const ast::Expr& subject, bool by_reference) {
    if (!by_reference) return expression(subject);
    return is_writable(subject) ? reference_source(subject) : modifiable(expression(subject));
}

void FunctionCompiler::break_statement(const ast::Break& statement) {
    const std::string_view keyword = statement.continues ? "continue" : "break";
    int64_t depth = 1;
    if (statement.depth) {
        if (!ast::is_scalar_literal(*statement.depth)) {
            file_.fail("'{}' operator with non-integer operand is no longer supported", keyword);
        }
        depth = statement.depth->is<ast::IntLiteral>() ? statement.depth->as<ast::IntLiteral>().value : 0;
        if (depth < 1) file_.fail("'{}' operator accepts only positive integers", keyword);
    }
    flow_.emit_break(depth, statement.continues);
}

void FunctionCompiler::try_statement(const ast::Try& statement) {
    if (!statement.finally) {
        if (statement.catches.empty()) file_.fail("Cannot use try without catch or finally");
        return try_and_catch(statement);
    }

    const Region region{.kind = Region::Kind::Protected,
                        .exit = emitter_.new_label(),
                        .state = emitter_.temporary(TemporaryKind::Finally),
                        .resume_table = emitter_.add_jump_table()};
    flow_.enter(region);
    emitter_.begin_try(Handler::Kind::Finally, region.exit, region.state);
    try_and_catch(statement);
    flow_.leave();

    file_.line = statement.finally->line;
    const Label resume = emitter_.call_finally(region.exit, region.state, region.resume_table);
    emitter_.bind(region.exit);
    flow_.enter({Region::Kind::Finally});
    statements(statement.finally->statements);
    flow_.leave();
    emitter_.emit({.opcode = Opcode::FAST_RET, .op1 = region.state, .extended = region.resume_table});
    emitter_.bind(resume);
    emitter_.emit({.opcode = Opcode::FAST_RESUME, .op1 = region.state});
}

void FunctionCompiler::try_and_catch(const ast::Try& statement) {
    if (statement.catches.empty()) return statements(statement.body->statements);

    const Label handler = emitter_.new_label();
    const Label end = emitter_.new_label();
    const Operand exception = emitter_.temporary();
    flow_.enter({Region::Kind::Caught});
    emitter_.begin_try(Handler::Kind::Catch, handler, exception);
    statements(statement.body->statements);
    flow_.leave();
    emitter_.jump(end);

    emitter_.bind(handler);
    for (const ast::Catch& clause : statement.catches) {
        catch_clause(clause, exception, end);
    }
    emitter_.emit({.opcode = Opcode::THROW, .op1 = exception});
    emitter_.bind(end);
}

// Falls through, with the exception still owned, if the clause does not take it.
void FunctionCompiler::catch_clause(const ast::Catch& clause, Operand exception, Label end) {
    file_.line = clause.classes.front()->line;
    if (clause.variable == "this") file_.fail("Cannot re-assign $this");
    const Operand variable = clause.variable.empty() ? Operand{} : emitter_.variable(clause.variable);

    const Label body = emitter_.new_label();
    Label no_match{};
    for (const ast::Name* name : clause.classes) {
        if (class_keyword(*name)) file_.fail("Bad class name in the catch statement");
        no_match = emitter_.new_label();
        emitter_.emit_jump(
            {.opcode = Opcode::CATCH, .op1 = exception, .op2 = class_operand(*name), .op3 = variable},
            no_match);
        if (name == clause.classes.back()) break;
        emitter_.jump(body);
        emitter_.bind(no_match);
    }
    emitter_.bind(body);
    statements(clause.body->statements);
    emitter_.jump(end);
    emitter_.bind(no_match);
}

void FunctionCompiler::global_variable(const ast::Variable& variable) {
    const std::string_view name = variable_name(variable);
    if (name == "this") file_.fail("Cannot use $this as global variable");
    if (is_superglobal(name)) return;
    if (!name.empty()) {
        emitter_.emit(
            {.opcode = Opcode::BIND_GLOBAL, .op1 = emitter_.variable(name), .op2 = emitter_.name(name)});
        return;
    }

    const Place local = prepare_variable(variable);
    Place global = local;
    global.steps.front().flags = kGlobal;
    global.base = emitter_.duplicate(local.base);
    const Operand place = fetch(global, Fetch::Write, PlaceUse::Reference);
    emitter_.discard(store_reference(local, emitter_.emit_value({.opcode = Opcode::MAKE_REF, .op1 = place})));
}

void FunctionCompiler::static_variable(const ast::Definition& definition) {
    file_.line = definition.line;
    if (definition.name == "this") file_.fail("Cannot use $this as static variable");
    if (!static_names_.insert(definition.name).second)
        file_.fail("Duplicate declaration of static variable ${}", definition.name);
    const std::optional<Value> literal = definition.value ? fold(*definition.value) : Value();
    const auto index = static_cast<uint32_t>(function_.statics.size());
    function_.statics.push_back({intern(definition.name), literal.value_or(Value())});
    if (!literal) {
        const Label initialized = emitter_.new_label();
        emitter_.emit_jump({.opcode = Opcode::JMP_STATIC_SET, .extended = index}, initialized);
        emitter_.emit(
            {.opcode = Opcode::INIT_STATIC, .op1 = expression(*definition.value), .extended = index});
        emitter_.bind(initialized);
    }
    emitter_.emit(
        {.opcode = Opcode::BIND_STATIC, .op1 = emitter_.variable(definition.name), .extended = index});
}

} // namespace calf::compiler
