#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/constant_folder.h"
#include "compiler/context.h"
#include "compiler/control_flow.h"
#include "compiler/emitter.h"
#include "compiler/place.h"
#include "runtime/binding/builtin.h"

namespace calf::compiler {

// Compiles the body of one function, script or thunk. Its methods are spread over files by topic.
//
// An expression gives an operand. A plain variable is its own operand, which its consumer reads, so that
// operands are evaluated in PHP's order. A temporary must be consumed once, or handed to discard().
class FunctionCompiler {
public:
    FunctionCompiler(const Scope& scope, FunctionDeclaration& function)
        : scope_(scope),
          file_(scope.file),
          function_(function),
          emitter_(function.body, file_.line),
          flow_(file_, emitter_) {}

    void compile_script(ast::StmtList statements, Value result);
    // The declaration has its name and modifiers, and a closure's has its captured variables.
    void compile_function(const ast::Function& source);
    void compile_thunk(const ast::Expr& expr);

private:
    // The ?-> jumps of one chain of accesses, which all go to its end.
    struct ShortCircuit {
        uint32_t first_jump = 0; // In null_jumps_.
        Label end{};
    };

    // A value that a switch or match compares its subject with.
    struct Candidate {
        const ast::Expr* value;
        Label target;
    };

    // PHP puts the higher of a commutative operator's operands first, which shows in its warnings and errors.
    enum class Rank : uint8_t { Constant, Computed, Returned, Variable };

    // Where an undefined variable among the arguments is reported. In PHP it keeps its own line only if the
    // callee is known at compile time.
    enum class VariableLines : uint8_t { Own, OfFirstArgument };

    // functions.cpp
    void finish(Value result);
    void declare_function(const ast::Function& source, bool is_top_level);
    Operand closure(const ast::Function& source);
    std::string closure_name(uint32_t line) const;
    std::vector<ast::Capture> captures_of(const ast::Function& source) const;
    void bind_captures(const ast::Function& source);
    void return_statement(const ast::Return& statement);
    void return_value(Operand value);
    void return_reference(const ast::Expr& value);
    void emit_return(Op op);
    void check_return(const ast::Expr* value) const;
    bool needs_return_check(Operand value) const;
    Operand verify_return(Operand value);
    Operand yield(const ast::Yield& expr);
    Operand yield_from(const ast::Expr& source);
    void check_yield_allowed() const;

    // parameters.cpp
    void compile_signature(const ast::Function& source);
    void compile_parameter(const ast::Function& function, size_t position);
    std::optional<Value> literal_default(const ast::Parameter& source) const;
    void check_parameter_name(std::string_view name) const;
    bool compile_parameter_type(const ast::Parameter& source, Parameter& parameter,
                                std::optional<Value>& literal);
    void receive_optional(const ast::Expr& written, std::optional<Value> literal, Parameter& parameter);
    std::string describe_default(const ast::Expr& written) const;
    PropertyDeclaration& promote(const ast::Parameter& source, const Parameter& parameter);
    void assign_promoted(const ast::Function& source);

    // top_level.cpp
    void top_statements(ast::StmtList statements);
    void top_statement(const ast::Stmt& statement);
    void namespace_declaration(const ast::Namespace& declaration);
    void check_namespace_placement(const ast::Namespace& declaration) const;
    bool is_first_statement(const ast::Stmt& statement) const;
    void declare_directives(const ast::Declare& statement);
    void declare_strict_types(const ast::Declare& statement, const ast::Expr& value);
    void declare_constants(const ast::Constants& statement);
    void declare_class(const ast::Class& source, bool is_top_level);

    // statements.cpp
    void statements(ast::StmtList list);
    void statement(const ast::Stmt& statement);
    void list_statement(const ast::Stmt& statement);
    void evaluate(const ast::Expr& expr);
    void if_statement(const ast::If& statement);
    void loop_statement(const ast::Stmt& statement);
    void loop(ast::ExprList conditions, ast::ExprList steps, const ast::Stmt& body, bool tests_first);
    void loop_body(const ast::Stmt& body, Label exit, Label repeat);
    void foreach_statement(const ast::Foreach& statement);
    Operand foreach_subject(const ast::Expr& subject, bool by_reference);
    void break_statement(const ast::Break& statement);
    void try_statement(const ast::Try& statement);
    void try_and_catch(const ast::Try& statement);
    void catch_clause(const ast::Catch& clause, Operand exception, Label end);
    void global_variable(const ast::Variable& variable);
    void static_variable(const ast::Definition& definition);

    // selection.cpp
    void switch_statement(const ast::Switch& statement);
    Operand match(const ast::Match& expr);
    Operand match_block(const ast::MatchBlock& block);
    void dispatch(Operand subject, const std::vector<Candidate>& candidates, Label miss, bool is_strict);
    void compare_candidate(Operand subject, const Candidate& candidate, bool is_strict, uint32_t folded_line);
    void set_line_of_folded_parts(const ast::Expr& value, uint32_t line);

    // expressions.cpp
    Operand expression(const ast::Expr& expr);
    Operand folded(const ast::Expr& expr, Value value);
    Operand constant_or_fetch(const ast::Expr& expr);
    Operand computed_class_constant(const ast::ComputedClassConstant& expr);
    Operand interpolation(ast::ExprList written);
    Operand cast_to_string(Operand value);
    Operand interpolated_part(const ast::Expr& part);
    Operand array_literal(const ast::ArrayLiteral& literal);
    Operand array_key(const ast::Expr& key);
    Operand constant(const ast::Name& name);
    Operand class_name(const ast::ClassName& expr);
    Operand class_operand(const ast::Expr& class_ref);
    Operand whole_class_operand(const ast::Expr& class_ref);
    Operand class_from_value(Operand operand);
    Operand class_keyword_operand(OperandKind keyword) const;
    Operand include(const ast::Include& expr);

    // runtime_errors.cpp
    Operand constant_expression(const ast::Expr& expr);
    void guard_constant_property(Operand object);
    void refuse_type(Operand value, TypeMask refused, std::string_view message);
    void jump_unless_type(Operand value, TypeMask types, Label target);
    Operand throw_error(std::string_view message);

    // operators.cpp
    Operand binary(const ast::Binary& expr);
    Operand apply_operator(ast::BinaryOp op, Operand left, const ast::Expr& right);
    Rank rank_of(Operand operand) const;
    Operand concatenation(Operand left, Operand right);
    Operand arithmetic(ast::BinaryOp op, Operand left, Operand right);
    Operand short_circuit(Opcode jump, Operand left, const ast::Expr& right);
    Operand logical(const ast::Binary& last);
    Operand unary(const ast::Unary& expr);
    Operand silence(const ast::Expr& operand);
    Operand cast(const ast::Cast& expr);
    Operand ternary(const ast::Ternary& expr);
    void check_ternary_nesting(const ast::Ternary& expr) const;
    Operand instance_test(const ast::Instanceof& expr);
    void branch(const ast::Expr& condition, bool jump_if, Label target);
    void branch_on_isset(const ast::Isset& condition, bool jump_if, Label target);
    void branch_on_operand(Operand operand, bool jump_if, Label target);
    void branch_on_chain(const ast::Binary& last, bool jump_if, Label target);

    // variables.cpp
    Operand access(const ast::Expr& expr, Fetch mode);
    Operand access_link(const ast::Expr& expr, Fetch mode);
    Place prepare(const ast::Expr& expr, Fetch mode);
    Place prepare_variable(const ast::Variable& variable);
    Place prepare_index(const ast::Index& index, Fetch mode);
    Place prepare_property(const ast::Property& property, Fetch mode);
    Place prepare_container(const ast::Expr& container, Fetch mode, Step::Kind next);
    Operand member_name(const ast::Expr& name);
    Operand fetch(const Place& place, Fetch mode, PlaceUse use = PlaceUse::Assign, Operand stored = {});
    Op last_step(const Place& place, Opcode opcode, Fetch mode, Operand stored = {});
    Operand fetch_steps(const Place& place, size_t count, Fetch mode, PlaceUse use, Operand stored);
    bool has_object() const;
    Operand modifiable(Operand operand);
    Operand reference_source(const ast::Expr& expr);
    Operand make_reference(const ast::Expr& expr);
    void jump_if_null(Operand object);
    void end_short_circuit(ShortCircuit outer, Operand result, const Value& if_null, Fetch mode);
    Operand isset(const ast::Isset& expr);
    Operand isset_or_empty(const ast::Expr& expr, bool is_empty);
    void unset(const ast::Expr& target);
    void check_writable(const ast::Expr& target) const;
    void check_referenceable(const ast::Expr& source) const;

    // assignments.cpp
    Place prepare_target(const ast::Expr& target, Fetch mode = Fetch::Write);
    Operand assign(const ast::Assign& expr);
    Operand assigned_value(const Place& target, const ast::Expr& value);
    Operand store(const Place& target, Operand value, uint32_t line);
    Operand store_reference(const Place& target, Operand source, uint8_t flags = 0);
    Operand assign_reference(const ast::AssignRef& expr);
    std::optional<Operand> assign_giving_reference(const ast::Expr& expr);
    Operand compound_assign(const ast::CompoundAssign& expr);
    Operand coalesce_assign(const ast::CompoundAssign& expr);
    Operand increment(const ast::IncDec& expr);
    void assign_to(const ast::Expr& target, Operand value, bool by_reference);
    Operand destructuring_assign(const ast::ArrayLiteral& pattern, const ast::Expr& value);
    Operand destructure_by_reference(const ast::ArrayLiteral& pattern, const ast::Expr& value);
    void destructure(const ast::ArrayLiteral& pattern, Operand source);
    void check_pattern_item(const ast::ArrayLiteral& pattern, const ast::ArrayItem& item,
                            bool is_keyed) const;
    bool try_assign_in_arms(const ast::Assign& expr);
    bool try_parallel_assign(const ast::Assign& expr);

    // calls.cpp
    Operand function_call(const ast::Call& call);
    Operand named_call(const ResolvedName& callee, const ast::Call& call);
    bool is_frameless_in_php(const ResolvedName& callee, const ast::Arguments& arguments) const;
    Operand frameless_call(const ResolvedName& callee, const ast::Call& call);
    std::optional<Operand> intrinsic_call(const Intrinsic& intrinsic, const ast::Arguments& arguments);
    Operand assertion(const ResolvedName& callee, const ast::Call& call);
    Operand method_call(const ast::MethodCall& call);
    Operand static_call(const ast::StaticCall& call);
    VariableLines variable_lines(const Op& init, const ast::Arguments& arguments) const;
    Operand method_name(const ast::Expr& name);
    Operand instantiation(const ast::New& expr);
    Op call_of_function(const ResolvedName& callee);
    Operand begin_call(Op init, const ast::Arguments& arguments);
    Operand finish_call(Operand frame, const ast::Arguments& arguments, uint32_t line, VariableLines lines);
    bool is_call_result(Operand result);
    bool keep_returned_reference(Operand result);
    Operand send_arguments(Operand frame, const ast::Arguments& arguments, VariableLines lines);
    void send(Op op, const ast::Expr& value);
    void send_place(Op op, const ast::Expr& value);
    void check_argument_places(std::string_view callee, const ast::Arguments& arguments) const;

    // implied_calls.cpp
    Operand pipe(const ast::Pipe& expr);
    Op call_of_stage(const ast::Expr& callable);
    Operand shell_command(const ast::ShellCommand& expr);
    Operand call_with(Op init, Operand argument, uint32_t line);

    // hooks.cpp
    std::optional<Operand> parent_hook_call(const ast::StaticCall& call);

    std::optional<Value> fold(const ast::Expr& expr) const { return ConstantFolder(scope_).fold(expr); }

    Scope scope_;
    FileContext& file_;
    FunctionDeclaration& function_;
    Emitter emitter_;
    ControlFlow flow_;
    ShortCircuit short_circuit_;
    SmallVector<size_t, 2> null_jumps_;
    std::unordered_set<std::string_view> static_names_;
    Operand unreferenceable_result_;            // See is_call_result().
    bool in_namespaced_frameless_call_ = false; // PHP gives the namespaced calls inside one a frame.
    std::unordered_map<const ast::Expr*, uint32_t> lines_if_folded_; // See set_line_of_folded_parts().
    bool in_constant_expression_ = false;
};

// The opcode of an operator that always evaluates both operands. For > and >= it wants them swapped.
Opcode opcode_of(ast::BinaryOp op);

} // namespace calf::compiler
