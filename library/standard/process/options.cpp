#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "library/standard/files/files.h"
#include "library/standard/process/process.h"
#include "runtime/binding/library.h"
#include "runtime/model/runtime.h"
#include "runtime/model/symbol_table.h"
#include "runtime/operations/conversions.h"
#include "runtime/values/ascii.h"

// PHP's getopt(), whose rules are not the C library's: it stops at the first operand, takes no
// abbreviations, accepts `-a=value`, and passes over what it does not know.
namespace calf::process {
namespace {

struct Option {
    // In the order of the number of colons that say so.
    enum Takes : uint8_t { kNothing, kValue, kOptionalValue };

    std::string name;
    Takes takes = kNothing;
};

std::vector<Option> parse_short_options(std::string_view text) {
    std::vector<Option> options;
    while (!text.empty() && (is_alpha(text.front()) || is_digit(text.front()))) {
        const size_t colons = text.substr(1).starts_with("::") ? 2 : text.substr(1).starts_with(':') ? 1 : 0;
        options.push_back({{text.front()}, static_cast<Option::Takes>(colons)});
        text.remove_prefix(1 + colons);
    }
    return options;
}

std::vector<Option> parse_long_options(const Array& list) {
    std::vector<Option> options;
    for (const auto& [key, entry] : list) {
        const StringRef text = to_string(entry);
        std::string_view name = text->c_str();
        const size_t colons = name.ends_with("::") ? 2 : name.ends_with(':') ? 1 : 0;
        name.remove_suffix(colons);
        options.push_back({std::string(name), static_cast<Option::Takes>(colons)});
    }
    return options;
}

const Option* find_option(const std::vector<Option>& options, std::string_view name) {
    const auto found = std::find_if(options.begin(), options.end(),
                                    [&](const Option& option) { return option.name == name; });
    return found == options.end() ? nullptr : &*found;
}

struct OptionReader {
    void read_all() {
        while (next < words.size() && words[next].size() > 1 && words[next].front() == '-') {
            const std::string_view word = words[next++];
            if (word == "--") return;
            if (word[1] == '-') {
                read_long(word.substr(2));
            } else {
                read_short(word.substr(1));
            }
        }
    }

    void read_long(std::string_view word) {
        // An equals sign at the very end counts as part of the name.
        const size_t equals = std::min(word.substr(0, word.size() - 1).find('='), word.size());
        if (const Option* option = find_option(long_options, word.substr(0, equals))) {
            read_value(*option, word.substr(std::min(equals + 1, word.size())));
        }
    }

    void read_short(std::string_view letters) {
        for (; !letters.empty() && letters.front() != ':'; letters.remove_prefix(1)) {
            const Option* option = find_option(short_options, letters.substr(0, 1));
            if (!option) continue;
            read_value(*option, letters.substr(1));
            if (option->takes != Option::kNothing) return;
        }
    }

    void read_value(const Option& option, std::string_view attached) {
        if (option.takes != Option::kNothing && !attached.empty()) {
            record(option, attached.substr(attached.front() == '=' ? 1 : 0));
        } else if (option.takes != Option::kValue) {
            record(option, false);
        } else if (next < words.size()) {
            record(option, words[next++]);
        }
    }

    // An option that is given again gets a list.
    void record(const Option& option, Value value) {
        const StringRef name = String::make(option.name);
        Value& entry = found->lvalue(*name);
        if (entry.is_null()) {
            entry = std::move(value);
            return;
        }
        if (!entry.is_array()) entry = Array::list_of({entry});
        entry.array_for_write().append(std::move(value));
    }

    std::vector<std::string> words;
    std::vector<Option> short_options;
    std::vector<Option> long_options;
    size_t next = 1; // After the script's name.
    ArrayRef found = Array::make_hash();
};

// $_SERVER['argv'], or else $argv.
Value command_line() {
    SymbolTable& globals = *runtime().globals;
    const Value* server = globals.find(*String::make("_SERVER"));
    const Value* words =
        server && server->deref().is_array() ? server->deref().as_array().find("argv") : nullptr;
    if (!words) words = globals.find(*String::make("argv"));
    return words ? words->deref() : Value();
}

OrFalse<ArrayRef> get_options(std::string_view short_options, const Array& long_options,
                              Reference* rest_index) {
    if (rest_index) rest_index->assign(1);
    const Value words = command_line();
    if (!words.is_array()) return std::nullopt;

    OptionReader reader;
    for (const auto& [key, word] : words.as_array()) {
        reader.words.emplace_back(to_string(word)->c_str());
    }
    reader.short_options = parse_short_options(short_options);
    reader.long_options = parse_long_options(long_options);
    reader.read_all();
    if (rest_index) rest_index->assign(reader.next);
    return std::move(reader.found);
}

constexpr Builtin kOptionsFunctions[] = {
    builtin<get_options>(
        "getopt(string $short_options, array $long_options = [], &$rest_index = null): array|false"),
};

} // namespace

void add_option_builtins(Library& library) {
    library.add(files::kArea, kOptionsFunctions);
}

} // namespace calf::process
