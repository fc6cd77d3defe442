#pragma once

#include <initializer_list>
#include <new>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/parse.h"
#include "frontend/token_stream.h"

namespace calf::ast {

// How tightly operators bind, loosest first.
// clang-format off
enum class Precedence : uint8_t {
    Lowest, Or, Xor, And, Yield, Assignment, Ternary, Coalesce, BooleanOr, BooleanAnd, BitOr, BitXor, BitAnd,
    Equality, Comparison, Pipe, Concat, Shift, Sum, Product, Not, Instanceof, Unary, Power, Clone,
};
// clang-format on

// Recursive descent, with precedence climbing for operators. Outside the frontend, call parse().
//
// PHP's syntax errors list the expected tokens only where its own parser sees four or fewer, so some rules
// here name them (expect) and some do not (require).
class Parser {
public:
    Parser(std::string_view source, LexerOptions options, const char* stack_limit, ParsedScript& script)
        : tokens_(source, options, script.warnings),
          script_(script),
          arena_(*script.arena),
          stack_limit_(stack_limit) {}

    // Fills in the script's statements, or its error.
    void parse_script();

private:
    // Where a statement stands decides which ones are allowed.
    enum class Place : uint8_t { Top, List, MatchBlock, Body };

    struct FunctionScope {
        ArenaList<Capture> mentioned; // kept only for arrow functions
        bool is_arrow = false;
        bool yields = false;
        std::string_view hooked_property;
        bool uses_hooked_property = false;
    };

    class NestingGuard {
    public:
        explicit NestingGuard(Parser& parser) : depth_(parser.depth_) {
            const auto* stack = static_cast<const char*>(__builtin_frame_address(0));
            if (depth_ == kMaxNestingDepth || stack < parser.stack_limit_) parser.fail_too_deep();
            ++depth_;
        }
        ~NestingGuard() { --depth_; }
        NestingGuard(const NestingGuard&) = delete;
        NestingGuard& operator=(const NestingGuard&) = delete;

    private:
        uint32_t& depth_;
    };

    template <typename T, typename... Fields>
    T* make(uint32_t line, Fields&&... fields) {
        T* node = new (arena_.allocate<T>()) T{{}, std::forward<Fields>(fields)...};
        node->kind = T::kKind;
        node->line = line;
        return node;
    }

    // One or more items, between separators.
    template <typename ParseItem>
    auto parse_separated(Tok separator, ParseItem parse_item) {
        ArenaList<decltype(parse_item())> items(arena_);
        do {
            items.push_back(parse_item());
        } while (accept(separator));
        return items.view();
    }

    // One or more items with commas between them, then perhaps one more comma, then `closer`.
    template <typename StartsItem, typename ParseItem>
    auto parse_until(Tok closer, StartsItem starts_item, ParseItem parse_item) {
        ArenaList<decltype(parse_item())> items(arena_);
        do {
            items.push_back(parse_item());
        } while (accept(Tok::Comma) && starts_item(kind()));
        expect(closer);
        return items.view();
    }

    // parser.cpp
    Tok kind() const { return tokens_.current().kind; }
    uint32_t line() const { return tokens_.current().line; }
    bool at(Tok wanted) const { return kind() == wanted; }
    Token take();
    bool accept(Tok wanted);
    bool accept_ampersand();
    Token expect(Tok wanted);
    void require(Tok wanted);
    void expect_list_end(Tok closer);
    [[noreturn]] void fail_unexpected(std::initializer_list<Tok> expected = {}) const;
    [[noreturn]] void fail_expecting(std::string_view expected) const;
    [[noreturn]] void fail_compile(std::string message) const;
    [[noreturn]] void fail_too_deep() const;
    static bool is_identifier(Tok token);
    static bool is_name(Tok token);
    std::string_view parse_identifier();
    std::string_view parse_variable_token();
    Name* parse_name();
    const Name* parse_class_name();
    NameList parse_class_names(Tok separator = Tok::Comma);

    // parse_operators.cpp
    static bool starts_expression(Tok token);
    Expr* parse_expression(Precedence context = Precedence::Lowest);
    Expr* parse_optional_expression();
    ExprList parse_expressions();
    Expr* parse_discarded_expression();
    Expr* parse_parenthesized();
    Expr* parse_concatenation(const Expr* left);
    Expr* parse_ternary(const Expr* condition);
    Expr* parse_unary();
    Expr* parse_prefix(UnaryOp op, Precedence precedence);
    Expr* parse_clone();
    Expr* parse_yield();
    Expr* parse_assignment(Expr* target);

    // parse_variables.cpp
    Expr* parse_variable();
    Expr* parse_variable_before(std::initializer_list<Tok> followers);
    Expr* parse_simple_variable();
    const Expr* parse_variable_name();
    Variable* make_variable(const Expr* name);
    Expr* parse_access_chain();
    Expr* continue_chain(Expr* expr);
    Expr* parse_chain_start();
    Expr* parse_index(const Expr* base);
    Expr* parse_member(const Expr* object);
    Expr* make_property(const Expr* object, const Expr* name, bool nullsafe);
    const Expr* parse_member_name();
    Expr* parse_static_member(const Expr* class_ref);
    const Expr* parse_class_reference();
    Arguments parse_arguments();
    Argument parse_argument();
    static bool starts_argument(Tok token);
    bool at_argument_name();

    // parse_primaries.cpp
    Expr* parse_primary();
    Expr* parse_array();
    ArrayItem parse_array_item();
    Expr* parse_array_value();
    Expr* parse_new();
    Expr* parse_exit();
    Expr* make_keyword_call(const Token& keyword, const Arguments& arguments);
    Expr* parse_isset();
    Expr* parse_match();
    MatchArm parse_match_arm();
    Expr* parse_match_block();

    // parse_strings.cpp
    Expr* parse_quoted_string();
    Expr* parse_interpolated_string();
    Expr* parse_heredoc();
    std::vector<Expr*> parse_string_parts(Tok closer);
    ExprList finish_string_parts(const std::vector<Expr*>& parts, char quote);
    void strip_heredoc_indentation(std::vector<Expr*>& parts, std::string_view indentation);
    Expr* parse_embedded_variable();
    Expr* parse_embedded_offset();
    Expr* parse_dollar_brace();

    // parse_statements.cpp
    static bool starts_statement(Tok token);
    StmtList parse_statements(Place place = Place::List);
    const Stmt* parse_statement(Place place);
    const Stmt* parse_plain_statement(Place place);
    const Block* parse_block(Place place = Place::List);
    const Block* parse_bare_block();
    const Stmt* parse_body(Tok alternative_end);
    const Stmt* parse_if();
    const Stmt* parse_alternative_if(const Expr* condition);
    const Stmt* parse_while();
    const Stmt* parse_do_while();
    const Stmt* parse_for();
    const Stmt* parse_foreach();
    ExprList parse_for_clause(Tok closer, bool gives_value);
    ForeachTarget parse_foreach_target();
    const Stmt* parse_switch();
    const Stmt* parse_jump();
    const Stmt* parse_try();
    const Stmt* parse_echo();
    const Stmt* parse_global();
    const Stmt* parse_static_variables();
    const Stmt* parse_unset();
    const Stmt* parse_declare();
    Definition parse_variable_definition();
    Definition parse_constant_definition(std::string_view name);
    List<Definition> parse_constant_definitions();

    // parse_namespaces.cpp
    const Stmt* parse_top_statement();
    const Stmt* parse_constants(Attributes attributes);
    const Stmt* parse_namespace();
    const Stmt* parse_use();
    SymbolKind parse_symbol_kind();
    List<Import> parse_import_group(SymbolKind group_kind, std::string_view prefix);
    std::string_view parse_import_name();
    std::string_view parse_import_alias();
    const Stmt* parse_halt_compiler(Place place);

    // parse_functions.cpp
    Attributes parse_attributes();
    bool at_function_declaration();
    const Stmt* parse_function_declaration(Attributes attributes);
    Expr* parse_closure(Attributes attributes);
    Function* start_function(FunctionForm form, Attributes attributes, Modifiers modifiers);
    void finish_function(Function& function);
    const Stmt* parse_function_body(FunctionForm form);
    List<Parameter> parse_parameters();
    Parameter parse_parameter();
    Capture parse_capture();
    void mention_variable(const Capture& variable);
    static bool starts_type(Tok token);
    const Type* parse_type(bool allows_static);
    const Type* parse_named_type(Type::Form form, bool allows_static);
    const Type* parse_intersection(const Type* first, bool allows_static);
    const Type* parse_union_member(bool allows_static);

    // parse_classes.cpp
    bool at_class_declaration();
    const Stmt* parse_class_declaration(Attributes attributes);
    Expr* parse_anonymous_class(Attributes attributes);
    void finish_class(Class& declaration);
    const Stmt* parse_class_member();
    const Stmt* parse_class_constants(Attributes attributes, Modifiers modifiers);
    const Stmt* parse_enum_case(Attributes attributes);
    const Stmt* parse_trait_use();
    TraitRule parse_trait_rule();

    // parse_modifiers.cpp
    static Modifiers modifier_of(Tok token);
    List<Tok> take_modifiers(Modifiers among = UINT16_MAX);
    Modifiers check_modifiers(List<Tok> written, Modifiers allowed, std::string_view target) const;

    // parse_properties.cpp
    const Stmt* parse_properties(Attributes attributes, Modifiers modifiers);
    const Hooks* parse_hooks(std::string_view property);
    const Function* parse_hook(std::string_view property);

    TokenStream tokens_;
    ParsedScript& script_;
    Arena& arena_;
    const char* stack_limit_;
    FunctionScope function_{ArenaList<Capture>(arena_)};
    uint32_t depth_ = 0;
    Attributes pending_attributes_; // read by a statement that turned out to start with a closure
};

} // namespace calf::ast
