#include "repl/session/completion.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>

#include "engine/command/excerpt.h"
#include "frontend/characters.h"
#include "frontend/token.h"
#include "repl/session/places.h"
#include "repl/session/signatures.h"
#include "runtime/binding/constants.h"
#include "runtime/binding/function_table.h"
#include "runtime/binding/library.h"
#include "runtime/classes/class_names.h"
#include "runtime/classes/class_table.h"
#include "runtime/classes/properties.h"
#include "runtime/model/runtime.h"
#include "runtime/values/ascii.h"

namespace calf {
namespace {

constexpr size_t kLongestReceiver = 200;

bool starts_with_ignoring_case(std::string_view text, std::string_view start) {
    return equals_ignoring_case(text.substr(0, start.size()), start);
}

// Where the name or variable at the end of the code starts.
size_t start_of_last_word(std::string_view code) {
    size_t start = code.size();
    while (start > 0 && (chars::is_word_part(code[start - 1]) || code[start - 1] == '\\')) {
        --start;
    }
    return start > 0 && code[start - 1] == '$' ? start - 1 : start;
}

// Where the path starts, if the code ends inside the first string after `require` or its like.
std::optional<size_t> start_of_included_path(std::string_view code) {
    const size_t quote = code.find_last_of("'\"");
    if (quote == std::string_view::npos) return std::nullopt;
    std::string_view before = trimmed(code.substr(0, quote));
    size_t start = quote + 1;
    // At the prompt, __DIR__ is the working folder.
    if (before.ends_with('.') && code.substr(start).starts_with('/')) {
        before = trimmed(before.substr(0, before.size() - 1));
        if (!before.ends_with("__DIR__")) return std::nullopt;
        before = trimmed(before.substr(0, start_of_last_word(before)));
        ++start;
    }
    if (before.ends_with('(')) before = trimmed(before.substr(0, before.size() - 1));
    const std::string keyword = lowercase(before.substr(start_of_last_word(before)));
    using enum IncludeKind;
    for (const IncludeKind kind : {Include, IncludeOnce, Require, RequireOnce}) {
        if (keyword == keyword_of(kind)) return start;
    }
    return std::nullopt;
}

// Those of the Composer autoloaders that exist. Their keys are the names of classes.
std::vector<const Array*> composer_class_maps() {
    std::vector<const Array*> maps;
    const Class* loader = find_class("Composer\\Autoload\\ClassLoader");
    const Property* const* property = loader != nullptr ? loader->properties.find("classMap") : nullptr;
    for (uint32_t id = 1; property != nullptr && (*property)->has_slot() && id < runtime().objects.end_id();
         ++id) {
        const Object* object = runtime().objects.at(id);
        if (object == nullptr || object->refcount == 0 || !object->cls().is_subtype_of(*loader)) continue;
        const Value& map = object->slots()[(*property)->slot].deref();
        if (map.is_array()) maps.push_back(&map.as_array());
    }
    return maps;
}

// The longest place at the end of the code.
const Value* receiver_at_end_of(std::string_view code) {
    code.remove_prefix(code.size() - std::min(code.size(), kLongestReceiver));
    for (size_t start = code.find('$'); start != std::string_view::npos; start = code.find('$', start + 1)) {
        if (const Value* place = find_place(code.substr(start))) return &place->deref();
    }
    return nullptr;
}

class Completer {
public:
    Completer(std::string_view word, const NameScope& scope) : word_(word), scope_(scope) {}

    void add_for(std::string_view before) {
        const std::string_view receiver = before.substr(0, std::max<size_t>(before.size(), 2) - 2);
        if (before.ends_with("::")) {
            const std::string_view name = receiver.substr(start_of_last_word(receiver));
            if (const Class* cls = find_class_in(scope_, name)) add_static_members(*cls);
        } else if (word_.starts_with('$')) {
            add_variables();
        } else if (before.ends_with("->")) {
            const std::string_view place = receiver.substr(0, receiver.size() - receiver.ends_with('?'));
            const Value* object = receiver_at_end_of(trimmed(place).empty() ? "$_" : place);
            if (object != nullptr && object->is_object()) add_members(object->as_object());
        } else if (!word_.empty()) {
            add_names(before);
        }
    }

    // Those in the case that was typed, if there are any.
    std::vector<std::string> take_words() {
        const auto differs_in_case = [this](const std::string& word) { return !word.starts_with(word_); };
        if (!std::all_of(words_.begin(), words_.end(), differs_in_case))
            std::erase_if(words_, differs_in_case);
        std::sort(words_.begin(), words_.end());
        words_.erase(std::unique(words_.begin(), words_.end()), words_.end());
        return std::move(words_);
    }

private:
    void add(std::string_view name, std::string_view suffix = "") {
        if (starts_with_ignoring_case(name, word_)) words_.push_back(fmt::format("{}{}", name, suffix));
    }

    void add_variables() {
        for (const NamedValue& variable : list_session_variables()) {
            add(fmt::format("${}", variable.name));
        }
    }

    void add_members(const Object& object) {
        const ArrayRef properties = accessible_raw_properties(object, session_class());
        for (const auto [key, value] : *properties) {
            if (key.is_string()) add(key.as_string());
        }
        add_methods(object.cls(), false);
    }

    void add_methods(const Class& cls, bool only_static) {
        for (const Function* method : cls.methods) {
            const bool is_hidden = method->name->view().starts_with("__") && !word_.starts_with('_');
            if (is_accessible(*method, session_class()) && !is_hidden &&
                (method->modifiers.is_static || !only_static))
                add(*method->name, "(");
        }
    }

    void add_static_members(const Class& cls) {
        add("class");
        add_methods(cls, true);
        for (const ClassConstant* constant : cls.constants) {
            if (is_accessible(constant->declaration->modifiers.visibility, *constant->owner, session_class()))
                add(*constant->declaration->name);
        }
        for (const Property* property : cls.properties) {
            if (is_accessible(*property, session_class()) && property->modifiers.is_static)
                add(fmt::format("${}", *property->name));
        }
    }

    void add_names(std::string_view before) {
        const std::string_view lead = before.substr(0, before.find_last_not_of(" \t\n") + 1);
        const std::string_view keyword = lead.substr(start_of_last_word(lead));
        add_classes();
        if (keyword == "new" || keyword == "extends" || keyword == "implements" || keyword == "instanceof")
            return;
        add_functions();
        for (const std::string& name : defined_constant_names()) {
            add_qualified(name);
        }
        for (const TokenInfo& token : named_tokens()) {
            if (token.token_class == TokenClass::Keyword) add(token.text);
        }
        for (const std::string_view literal : {"true", "false", "null"}) {
            add(literal);
        }
    }

    void add_classes() {
        for (const ClassKind kind : {ClassKind::Class, ClassKind::Interface, ClassKind::Trait}) {
            const ArrayRef names = declared_class_names(kind);
            for (const auto [key, name] : *names) {
                if (name.as_string().view().find('\0') == std::string_view::npos)
                    add_qualified(name.as_string());
            }
        }
        for (const Array* map : composer_class_maps()) {
            for (const auto [name, path] : *map) {
                if (name.is_string()) add_qualified(name.as_string());
            }
        }
        for (const NameScope::Import& import : scope_.imports()) {
            add(import.alias, import.kind == ast::SymbolKind::Function ? "(" : "");
        }
    }

    void add_functions() {
        for (const Library::Area& area : runtime().library->areas()) {
            for (const Builtin& function : area.functions) {
                add_qualified(function.signature.substr(0, function.signature.find('(')), "(");
            }
        }
        for (const Function& function : runtime().functions->all()) {
            if (!function.is_builtin() && function.declaration.kind == FunctionDeclaration::Kind::Function)
                add_qualified(*function.name, "(");
        }
    }

    void add_qualified(std::string_view name, std::string_view suffix = "") {
        const std::string prefix = scope_.current_namespace() + "\\";
        add(word_.starts_with('\\') ? fmt::format("\\{}", name) : name, suffix);
        if (starts_with_ignoring_case(name, prefix)) add(name.substr(prefix.size()), suffix);
    }

    std::string_view word_;
    const NameScope& scope_;
    std::vector<std::string> words_;
};

} // namespace

Completions complete_code(std::string_view code, const NameScope& scope) {
    if (const std::optional<size_t> start = start_of_included_path(code)) {
        const char quote = code[code.find_last_of("'\"")];
        Completions paths = complete_path(code, *start);
        for (std::string& name : paths.words) {
            if (!name.ends_with('/')) name += quote;
        }
        return paths;
    }
    const size_t start = start_of_last_word(code);
    Completer completer(code.substr(start), scope);
    completer.add_for(code.substr(0, start));
    return {start, completer.take_words()};
}

Completions complete_path(std::string_view text, size_t start) {
    const std::string_view folder = text.substr(start, text.substr(start).rfind('/') + 1);
    Completions completions{.start = start + folder.size()};
    const std::string_view typed = text.substr(completions.start);
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(opendir((expand_home(folder) + ".").c_str()), closedir);
    while (const dirent* entry = listing ? readdir(listing.get()) : nullptr) {
        const std::string name = entry->d_name;
        if (!name.starts_with(typed) || (typed.empty() && name.starts_with('.'))) continue;
        struct stat status {};
        fstatat(dirfd(listing.get()), name.c_str(), &status, 0);
        completions.words.push_back(S_ISDIR(status.st_mode) ? name + "/" : name);
    }
    std::sort(completions.words.begin(), completions.words.end());
    return completions;
}

std::string expand_home(std::string_view path) {
    const char* home = std::getenv("HOME");
    return home != nullptr && path.starts_with("~/") ? home + std::string(path.substr(1)) : std::string(path);
}

} // namespace calf
