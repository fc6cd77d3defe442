#include "runtime/binding/signature.h"

#include <cstdio>
#include <cstdlib>
#include <deque>
#include <string>
#include <utility>

#include "runtime/binding/constants.h"
#include "runtime/model/runtime.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr std::pair<std::string_view, TypeMask> kTypeWords[] = {
    {"int", may_be::kInt},     {"float", may_be::kFloat},       {"string", may_be::kString},
    {"bool", may_be::kBool},   {"array", may_be::kArray},       {"object", may_be::kObject},
    {"null", may_be::kNull},   {"false", may_be::kFalse},       {"true", may_be::kTrue},
    {"mixed", may_be::kAny},   {"callable", may_be::kCallable}, {"void", may_be::kVoid},
    {"never", may_be::kNever}, {"static", may_be::kStatic},
};

constexpr std::pair<std::string_view, ClassKind> kClassWords[] = {
    {"class ", ClassKind::Class}, {"interface ", ClassKind::Interface}, {"enum ", ClassKind::Enum}};

struct BuiltinAnnotations {
    std::deque<Annotations> records;
};

bool is_word_byte(char byte) {
    return is_alpha(byte) || is_digit(byte) || byte == '_' || byte == '\\';
}

char unescape(char letter) {
    constexpr std::string_view kLetters = "nrtvf0";
    constexpr std::string_view kBytes("\n\r\t\v\f\0", 6);
    const size_t found = kLetters.find(letter);
    return found == std::string_view::npos ? letter : kBytes[found];
}

class Reader {
public:
    explicit Reader(std::string_view text, const ClassDeclaration* owner = nullptr)
        : whole_(text), rest_(text), owner_(owner) {}

    bool at_end() { return skip_spaces().empty(); }

    bool accept(std::string_view token) {
        if (!skip_spaces().starts_with(token)) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    void expect(std::string_view token) {
        if (!accept(token)) fail();
    }

    const String& name() { return runtime().intern(word()); }

    Modifiers modifiers() {
        Modifiers result;
        while (true) {
            if (accept("protected ")) {
                result.visibility = Visibility::Protected;
            } else if (accept("private ")) {
                result.visibility = Visibility::Private;
            } else if (accept("static ")) {
                result.is_static = true;
            } else if (accept("final ")) {
                result.is_final = true;
            } else if (accept("abstract ")) {
                result.is_abstract = true;
            } else if (accept("readonly ")) {
                result.is_readonly = true;
            } else if (accept("tentative ")) {
                saw_tentative = true;
            } else if (!accept("public ")) {
                return result;
            }
        }
    }

    // Undeclared if no type comes next.
    TypeDeclaration type() {
        TypeDeclaration result;
        if (accept("?")) result.mask = may_be::kNull;
        if (at_end() || !is_word_byte(rest_[0])) return result;
        do {
            add_type_word(result, word());
        } while (accept("|"));
        return result;
    }

    Parameter parameter() {
        Parameter result;
        result.is_sensitive = accept("#[SensitiveParameter]");
        result.type = type();
        result.by_reference = accept("&");
        result.prefers_reference = accept("?");
        result.is_variadic = accept("...");
        expect("$");
        result.name = name();
        if (accept("=")) {
            const std::string_view start = skip_spaces();
            result.default_value = value();
            const std::string_view text = start.substr(0, start.size() - rest_.size());
            result.default_text = text == "UNKNOWN" ? "<default>" : text;
        }
        return result;
    }

    Value value() {
        Value result = single_value();
        while (accept("|")) {
            result = result.as_int() | single_value().as_int();
        }
        return result;
    }

    // Null if no attribute comes next.
    Annotations* attributes() {
        if (!skip_spaces().starts_with("#[")) return nullptr;
        Annotations& result = runtime().state<BuiltinAnnotations>().records.emplace_back();
        while (accept("#[")) {
            AttributeDeclaration& attribute = result.attributes.emplace_back();
            attribute.name = name();
            for (bool has_more = accept("("); has_more; has_more = !accept(")")) {
                attribute.arguments.push_back(attribute_argument());
                accept(",");
            }
            expect("]");
        }
        return &result;
    }

    std::vector<StringRef> names() {
        std::vector<StringRef> result;
        do {
            result.emplace_back(name());
        } while (accept(","));
        return result;
    }

    [[noreturn]] void fail() const {
        fmt::print(stderr, "calf: bad built-in declaration \"{}\" at \"{}\"\n", whole_, rest_);
        std::abort();
    }

    bool saw_tentative = false;

private:
    std::string_view skip_spaces() {
        while (!rest_.empty() && is_space(rest_[0])) {
            rest_.remove_prefix(1);
        }
        return rest_;
    }

    template <typename Predicate>
    std::string_view take_while(Predicate matches) {
        skip_spaces();
        size_t length = 0;
        while (length < rest_.size() && matches(rest_[length])) {
            ++length;
        }
        if (length == 0) fail();
        return std::exchange(rest_, rest_.substr(length)).substr(0, length);
    }

    std::string_view word() { return take_while(is_word_byte); }

    static void add_type_word(TypeDeclaration& type, std::string_view word) {
        for (const auto& [name, mask] : kTypeWords) {
            if (name != word) continue;
            type.mask |= mask;
            return;
        }
        if (word == "iterable") {
            type.mask |= may_be::kArray;
            type.says_iterable = true;
        }
        type.classes.push_back({ClassName{runtime().intern(word == "iterable" ? "Traversable" : word)}});
    }

    Value quoted(char quote) {
        std::string text;
        while (!rest_.empty() && rest_[0] != quote) {
            const bool is_escape = rest_[0] == '\\' && rest_.size() > 1;
            if (is_escape && rest_.starts_with("\\x00")) {
                text += '\0';
                rest_.remove_prefix(4);
                continue;
            }
            text += is_escape ? unescape(rest_[1]) : rest_[0];
            rest_.remove_prefix(is_escape ? 2 : 1);
        }
        expect({&quote, 1});
        return runtime().intern(text);
    }

    AttributeArgument attribute_argument() {
        AttributeArgument result;
        if (is_alpha(skip_spaces()[0])) {
            result.name = name();
            expect(":");
        }
        result.value.value = value();
        return result;
    }

    // Undef for another class's, which cannot be loaded from here.
    Value class_constant(std::string_view class_name, std::string_view constant_name) const {
        if (owner_ == nullptr || owner_->name->view() != class_name) return Value::undef();
        for (const ConstantDeclaration& constant : owner_->constants) {
            if (constant.name->view() == constant_name) return constant.value.value;
        }
        fail();
    }

    Value single_value() {
        if (accept("[]")) return Array::empty();
        if (accept("'")) return quoted('\'');
        if (accept("\"")) return quoted('"');
        const std::string_view text =
            take_while([](char byte) { return is_word_byte(byte) || byte == '-' || byte == '.'; });
        if (accept("::")) return class_constant(text, word());
        if (text == "UNKNOWN") return Value::undef();
        if (text == "null") return nullptr;
        if (text == "true" || text == "false") return text == "true";
        if (text.size() > 1 && text[0] == '0' && is_digit(text[1])) {
            return std::strtol(std::string(text).c_str(), nullptr, 8);
        }
        if (Value number = parse_numeric(text); !number.is_null()) return number;
        const Value* constant = find_constant(text);
        if (constant == nullptr) fail();
        return *constant;
    }

    std::string_view whole_;
    std::string_view rest_;
    const ClassDeclaration* owner_;
};

void parse_member(Reader& reader, ClassDeclaration& declaration) {
    const Modifiers modifiers = reader.modifiers();
    if (reader.accept("const ")) {
        ConstantDeclaration& constant = declaration.constants.emplace_back();
        constant.modifiers = modifiers;
        constant.name = reader.name();
        reader.expect("=");
        constant.value.value = reader.value();
        constant.annotations = reader.attributes();
        constant.type.mask = mask_of(constant.value.value.type());
        return;
    }
    if (reader.accept("case ")) {
        ConstantDeclaration& enum_case = declaration.constants.emplace_back();
        enum_case.is_enum_case = true;
        enum_case.name = reader.name();
        if (reader.accept("=")) enum_case.value.value = reader.value();
        return;
    }
    PropertyDeclaration& property = declaration.properties.emplace_back();
    property.modifiers = modifiers;
    if (modifiers.is_readonly && modifiers.visibility == Visibility::Public)
        property.modifiers.set_visibility = Visibility::Protected;
    property.type = reader.type();
    reader.expect("$");
    property.name = reader.name();
    if (reader.accept("=")) {
        property.default_value.value = reader.value();
    } else if (!property.type.is_declared()) {
        property.default_value.value = nullptr;
    }
}

} // namespace

Annotations* parse_signature(std::string_view signature, FunctionDeclaration& declaration,
                             const ClassDeclaration* owner) {
    Reader reader(signature, owner);
    declaration.modifiers = reader.modifiers();
    declaration.has_tentative_return_type = reader.saw_tentative;
    declaration.returns_reference = reader.accept("&");
    declaration.name = reader.name();
    reader.expect("(");
    while (!reader.accept(")")) {
        const Parameter& parameter = declaration.parameters.emplace_back(reader.parameter());
        if (parameter.default_text.empty() && !parameter.is_variadic) {
            declaration.required_count = static_cast<uint32_t>(declaration.parameters.size());
        }
        reader.accept(",");
    }
    if (reader.accept(":")) declaration.return_type = reader.type();
    Annotations* annotations = reader.attributes();
    declaration.annotations = annotations;
    if (!reader.at_end()) reader.fail();
    return annotations;
}

const Annotations* parse_attributes(std::string_view text) {
    return Reader(text).attributes();
}

void parse_class(const BuiltinClass& builtin, ClassDeclaration& declaration) {
    Reader header(builtin.header);
    declaration.modifiers = header.modifiers();
    for (const auto& [word, kind] : kClassWords) {
        if (header.accept(word)) declaration.kind = kind;
    }
    declaration.name = header.name();
    if (header.accept(":")) declaration.backing_type = header.type().mask;
    if (declaration.kind == ClassKind::Class && header.accept("extends ")) declaration.parent = header.name();
    if (header.accept("implements ") || header.accept("extends ")) declaration.interfaces = header.names();
    declaration.annotations = header.attributes();
    if (!header.at_end()) header.fail();

    for (Reader members(builtin.members); !members.at_end(); members.accept(";")) {
        parse_member(members, declaration);
    }
    declaration.allows_dynamic_properties = (builtin.flags & BuiltinClass::kAllowsDynamicProperties) != 0;
    declaration.builtin = &builtin;
}

std::string_view function_name_in(std::string_view signature) {
    return signature.substr(0, signature.find('('));
}

std::string_view class_name_in(std::string_view header) {
    for (const auto& [word, kind] : kClassWords) {
        const size_t found = header.find(word);
        if (found == std::string_view::npos) continue;
        header.remove_prefix(found + word.size());
        break;
    }
    return header.substr(0, header.find_first_of(" :"));
}

} // namespace calf
