#include <utility>

#include "frontend/source_printer.h"

namespace calf::ast {

void SourcePrinter::indent() {
    out_.append(4 * indentation_, ' ');
}

void SourcePrinter::statements(StmtList list) {
    for (const Stmt* stmt : list) {
        statement(*stmt);
    }
}

void SourcePrinter::statement(const Stmt& stmt) {
    switch (stmt.kind) {
    case Kind::Block:
        return statements(stmt.as<Block>().statements);
    case Kind::Echo:
        return each_on_a_line(stmt.as<Echo>().values, "echo ", ";");
    case Kind::Global:
        return each_on_a_line(stmt.as<Global>().variables, "global ", ";");
    case Kind::Unset:
        return each_on_a_line(stmt.as<Unset>().targets, "unset(", ");");
    case Kind::StaticVariables:
        for (const Definition& variable : stmt.as<StaticVariables>().variables) {
            indent();
            put("static ");
            definitions({&variable, 1}, "$");
            put(";\n");
        }
        return;
    default:
        indent();
        compound_statement(stmt);
        put('\n');
    }
}

void SourcePrinter::each_on_a_line(ExprList items, std::string_view before, std::string_view after) {
    for (const Expr* item : items) {
        indent();
        put(before);
        expression(item);
        put(after, '\n');
    }
}

// The statements that need no semicolon.
void SourcePrinter::compound_statement(const Stmt& stmt) {
    switch (stmt.kind) {
    case Kind::If:
        return if_statement(stmt.as<If>());
    case Kind::For:
        return for_statement(stmt.as<For>());
    case Kind::Foreach:
        return foreach_statement(stmt.as<Foreach>());
    case Kind::Switch:
        return switch_statement(stmt.as<Switch>());
    case Kind::Try:
        return try_statement(stmt.as<Try>());
    case Kind::Label:
        return put(stmt.as<Label>().name, ':');
    case Kind::Class:
        return class_declaration(stmt.as<Class>());
    case Kind::TraitUse:
        return trait_use(stmt.as<TraitUse>());
    case Kind::Function:
        function(stmt.as<Function>());
        return put('\n');
    case Kind::While:
        call_like("while ", stmt.as<While>().condition);
        return block(*stmt.as<While>().body);
    case Kind::Declare:
        put("declare(");
        definitions(stmt.as<Declare>().directives, "");
        put(')');
        return stmt.as<Declare>().body ? block(*stmt.as<Declare>().body) : put(';');
    case Kind::Properties:
        data_member(stmt);
        return stmt.as<Properties>().hooks ? hooks(*stmt.as<Properties>().hooks) : put(';');
    default:
        simple_statement(stmt);
        put(';');
    }
}

void SourcePrinter::simple_statement(const Stmt& stmt) {
    const auto keyword_and = [this](std::string_view keyword, const Expr* optional) {
        put(keyword, optional ? " " : "");
        expression(optional);
    };
    if (const auto* plain = stmt.try_as<ExprStmt>()) {
        expression(plain->expr);
    } else if (const auto* loop = stmt.try_as<DoWhile>()) {
        put("do");
        block(*loop->body);
        call_like(" while ", loop->condition);
    } else if (const auto* exit = stmt.try_as<Break>()) {
        keyword_and(exit->continues ? "continue" : "break", exit->depth);
    } else if (const auto* result = stmt.try_as<Return>()) {
        keyword_and("return", result->value);
    } else if (const auto* jump = stmt.try_as<Goto>()) {
        put("goto ", jump->label);
    } else {
        data_member(stmt);
    }
}

void SourcePrinter::data_member(const Stmt& member) {
    if (const auto* group = member.try_as<Properties>()) {
        attributes(group->attributes, true);
        modifiers(group->modifiers);
        if (group->type) type(*group->type, " ");
        definitions(group->properties, "$");
    } else if (const auto* constants = member.try_as<ClassConstants>()) {
        attributes(constants->attributes, true);
        modifiers(constants->modifiers & kVisibility ? constants->modifiers & kVisibility : kPublic);
        put("const ");
        if (constants->type) type(*constants->type, " ");
        definitions(constants->constants, "");
    } else if (const auto* enum_case = member.try_as<EnumCase>()) {
        attributes(enum_case->attributes, true);
        const Definition definition{enum_case->name, enum_case->value};
        definitions({&definition, 1}, "case ");
    }
}

void SourcePrinter::block(const Stmt& body) {
    const Stmt* only = &body;
    block({&only, 1});
}

void SourcePrinter::block(StmtList body, const Expr* result) {
    put(" {\n");
    ++indentation_;
    statements(body);
    if (result) each_on_a_line({&result, 1}, "", "");
    --indentation_;
    indent();
    put('}');
}

void SourcePrinter::if_statement(const If& stmt) {
    for (const IfBranch& branch : stmt.branches) {
        if (branch.condition) {
            const bool is_first = &branch == stmt.branches.data();
            call_like(is_first ? "if " : branch.is_elseif ? " elseif " : " else if ", branch.condition);
        } else {
            put(" else");
        }
        block(*branch.body);
    }
}

void SourcePrinter::for_statement(const For& stmt) {
    put("for (");
    expressions(stmt.initializers);
    put(stmt.conditions.empty() ? ";" : "; ");
    expressions(stmt.conditions);
    put(stmt.steps.empty() ? ";" : "; ");
    expressions(stmt.steps);
    put(')');
    block(*stmt.body);
}

void SourcePrinter::foreach_statement(const Foreach& stmt) {
    put("foreach (");
    expression(stmt.subject);
    put(" as ");
    expression(stmt.key.expr);
    put(stmt.key.expr ? " => " : "", stmt.value.by_reference ? "&" : "");
    expression(stmt.value.expr);
    put(')');
    block(*stmt.body);
}

void SourcePrinter::switch_statement(const Switch& stmt) {
    call_like("switch ", stmt.subject);
    put(" {\n");
    for (const SwitchCase& clause : stmt.cases) {
        ++indentation_;
        indent();
        put(clause.value ? "case " : "default");
        expression(clause.value);
        put(":\n");
        ++indentation_;
        statements(clause.body);
        indentation_ -= 2;
    }
    indent();
    put('}');
}

void SourcePrinter::try_statement(const Try& stmt) {
    put("try");
    block(*stmt.body);
    for (const Catch& clause : stmt.catches) {
        put(" catch (");
        names(clause.classes, "|");
        put(clause.variable.empty() ? "" : " $", clause.variable, ')');
        block(*clause.body);
    }
    if (!stmt.finally) return;
    put(" finally");
    block(*stmt.finally);
}

void SourcePrinter::definitions(List<Definition> list, std::string_view sigil) {
    join(list, ", ", [&](const Definition& definition) {
        put(sigil, definition.name, definition.value ? " = " : "");
        expression(definition.value);
    });
}

void SourcePrinter::attributes(Attributes list, bool on_own_lines) {
    for (size_t i = 0; i < list.size(); ++i) {
        put(list[i].opens_group ? "#[" : ", ");
        name(*list[i].name);
        if (!list[i].arguments.items.empty()) arguments(list[i].arguments);
        if (i + 1 < list.size() && !list[i + 1].opens_group) continue;
        put(on_own_lines ? "]\n" : "] ");
        if (on_own_lines) indent();
    }
}

void SourcePrinter::modifiers(Modifiers written) {
    constexpr std::pair<Modifier, std::string_view> kWords[] = {
        {kPublic, "public "},         {kProtected, "protected "},         {kPrivate, "private "},
        {kPublicSet, "public(set) "}, {kProtectedSet, "protected(set) "}, {kPrivateSet, "private(set) "},
        {kStatic, "static "},         {kAbstract, "abstract "},           {kFinal, "final "},
        {kReadonly, "readonly "},
    };
    for (const auto& [modifier, word] : kWords) {
        if (written & modifier) put(word);
    }
}

void SourcePrinter::type(const Type& written, std::string_view after) {
    if (written.form == Type::Form::Nullable) put('?');
    if (written.name) name(*written.name);
    join(written.members, written.form == Type::Form::Union ? "|" : "&",
         [this](const Type* member) { type(*member); });
    put(after);
}

void SourcePrinter::function(const Function& source) {
    const bool is_arrow = source.form == FunctionForm::Arrow;
    const bool is_public = source.form == FunctionForm::Method && !(source.modifiers & kVisibility);
    attributes(source.attributes, !source.name.empty());
    modifiers(source.modifiers | (is_public ? kPublic : 0));
    put(is_arrow ? "fn" : "function ", source.returns_reference ? "&" : "", source.name, '(');
    join(source.parameters, ", ", [this](const Parameter& item) { parameter(item); });
    put(')');
    if (!is_arrow && !source.captures.empty()) {
        put(" use(");
        join(source.captures, ", ",
             [this](const Capture& item) { put(item.by_reference ? "&$" : "$", item.name); });
        put(')');
    }
    if (source.return_type) {
        put(": ");
        type(*source.return_type);
    }
    if (!is_arrow) return source.body ? block(*source.body) : put(';');
    put(" => ");
    expression(source.body->as<Return>().value);
}

void SourcePrinter::parameter(const Parameter& source) {
    attributes(source.attributes, false);
    modifiers(source.modifiers);
    if (source.type) type(*source.type, " ");
    put(source.by_reference ? "&" : "", source.is_variadic ? "..." : "");
    const Definition definition{source.name, source.default_value};
    definitions({&definition, 1}, "$");
    if (source.hooks) hooks(*source.hooks);
}

void SourcePrinter::hooks(const Hooks& source) {
    put(" {\n");
    ++indentation_;
    for (const Function* hook : source.items) {
        indent();
        modifiers(hook->modifiers);
        put(hook->returns_reference ? "&" : "", hook->name, hook->short_body ? " => " : "");
        expression(hook->short_body);
        if (hook->body && !hook->short_body) {
            block(*hook->body);
        } else {
            put(';');
        }
        put('\n');
    }
    --indentation_;
    indent();
    put('}');
}

void SourcePrinter::class_declaration(const Class& source) {
    constexpr std::string_view kKeywords[] = {"class ", "interface ", "trait ", "enum "};
    attributes(source.attributes, true);
    modifiers(source.modifiers);
    put(kKeywords[static_cast<size_t>(source.form)], source.name, source.backing_type ? ": " : "");
    if (source.backing_type) type(*source.backing_type);
    class_body(source);
    put('\n');
}

void SourcePrinter::class_body(const Class& source) {
    if (source.parent) put(" extends ");
    expression(source.parent);
    if (!source.interfaces.empty()) put(" implements ");
    names(source.interfaces, ", ");
    block(source.members);
}

void SourcePrinter::trait_use(const TraitUse& use) {
    put("use ");
    names(use.traits, ", ");
    if (use.rules.empty()) return put(';');
    put(" {\n");
    ++indentation_;
    for (const TraitRule& rule : use.rules) {
        indent();
        expression(rule.trait);
        put(rule.trait ? "::" : "", rule.method, rule.excluded.empty() ? " as " : " insteadof ");
        names(rule.excluded, ", ");
        modifiers(rule.modifiers);
        if (rule.modifiers != 0 && rule.alias.empty()) out_.pop_back();
        put(rule.alias, ";\n");
    }
    --indentation_;
    indent();
    put('}');
}

} // namespace calf::ast
