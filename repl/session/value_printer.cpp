#include "repl/session/value_printer.h"

#include <algorithm>
#include <vector>

#include "engine/command/excerpt.h"
#include "repl/session/signatures.h"
#include "runtime/calls/closure.h"
#include "runtime/classes/enums.h"
#include "runtime/classes/properties.h"
#include "runtime/operations/conversions.h"
#include "runtime/traces/traces.h"
#include "runtime/values/utf8.h"

namespace calf {
namespace {

using Items = std::vector<std::string>;

constexpr std::string_view kIndent = "  ";
// A longer property name is data, and is cut as a string is.
constexpr size_t kLongestPlainName = 200;

// In characters, without the codes for colours.
size_t width_of(std::string_view text) {
    size_t width = 0;
    for (size_t index = 0; index < text.size(); ++index) {
        if (text[index] == '\x1B') {
            index = std::min(text.find('m', index), text.size());
        } else if (!is_continuation_byte(text[index])) {
            ++width;
        }
    }
    return width;
}

std::string float_literal(double number) {
    const std::string text = format_float(number, -1);
    return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

class ValuePrinter {
public:
    ValuePrinter(const Console& console, const PrintLimits& limits)
        : console_(console), limits_(limits), items_left_(limits.total_items) {}

    // `column` is where the text will start.
    std::string print(const Value& slot, size_t column) {
        // A __debugInfo() could change the place.
        const Value value = slot.deref();
        switch (value.type()) {
        case Type::False:
        case Type::True:
            return console_.paint(Style::Keyword, value.is_true() ? "true" : "false");
        case Type::Int:
            return console_.paint(Style::Number, std::to_string(value.as_int()));
        case Type::Float:
            return console_.paint(Style::Number, float_literal(value.as_float()));
        case Type::String:
            return print_string(value.as_string(),
                                open_.empty() ? limits_.string_bytes : limits_.inner_string_bytes);
        case Type::Array:
            return print_array(value.as_array(), column);
        case Type::Object:
            return print_object(value.as_object(), column);
        case Type::Resource:
            return console_.paint(Style::Name, fmt::format("resource({})", value.as<Resource>().kind())) +
                   print_id(value.as<Resource>().id);
        default:
            return console_.paint(Style::Keyword, "null");
        }
    }

private:
    std::string print_id(int64_t id) const { return console_.paint(Style::Faint, fmt::format("#{}", id)); }

    std::string print_string(std::string_view text, size_t shown) const {
        if (text.size() <= shown) return console_.paint(Style::Text, quote_string(text));
        for (int step = 0; step < 3 && is_continuation_byte(text[shown]); ++step) {
            --shown;
        }
        return console_.paint(Style::Text, quote_string(text.substr(0, shown))) +
               console_.paint(Style::Faint, fmt::format("... ({} bytes)", text.size()));
    }

    std::string print_array(const Array& array, size_t column) {
        if (is_open(array)) return console_.paint(Style::Faint, "*RECURSION*");
        const bool is_list = array.is_list();
        const Items items = print_items(array, array, [&](ArrayKey key) {
            return is_list ? std::string() : print(key.to_value(), 0) + " => ";
        });
        return lay_out("[", items, "]", column, is_list);
    }

    std::string print_object(Object& object, size_t column) {
        const Class& cls = object.cls();
        if (is_enum_case(object))
            return console_.paint(Style::Name,
                                  fmt::format("{}::{}", cls.display_name(), enum_case_name(object)));
        const std::string title = console_.paint(Style::Name, cls.display_name()) + print_id(object.id());
        if (const Closure* closure = Closure::of(object))
            return title + " " + parameters_and_result_of(closure->target.function->declaration);
        if (is_open(object)) return title + console_.paint(Style::Faint, " *RECURSION*");
        const bool has_own_view = cls.magic.debug_info != nullptr && !cls.magic.debug_info->is_builtin();
        if (has_own_view && limits_.is_summary) return title + " {...}";

        const ArrayRef properties =
            cls.is_throwable ? throwable_properties(object) : debug_properties(object);
        const Items items =
            print_items(object, *properties, [&](ArrayKey key) { return property_label(key); });
        return lay_out(title + " {", items, "}", column, false);
    }

    // Without the trace, which would bury the rest.
    static ArrayRef throwable_properties(const Object& throwable) {
        ArrayRef shown = Array::make_hash();
        const ArrayRef all = mangled_properties(throwable);
        for (const auto [key, value] : *all) {
            const std::string_view name = unmangle(key.as_string()).name;
            if (name != "trace" && name != "string" && (name != "previous" || value.is_set()))
                shown->set(name, value);
        }
        return shown;
    }

    std::string property_label(ArrayKey key) const {
        if (key.is_int()) return fmt::format("{}: ", key.as_int());
        const auto [name, class_name] = unmangle(key.as_string());
        const std::string_view visibility = class_name == "*" ? "protected " : "private ";
        const bool is_plain =
            !name.empty() && name.size() <= kLongestPlainName && quote_string(name).size() == name.size() + 2;
        return fmt::format("{}{}: ", class_name.empty() ? "" : console_.paint(Style::Faint, visibility),
                           is_plain ? std::string(name) : print_string(name, kLongestPlainName));
    }

    template <typename Label>
    Items print_items(const HeapCell& owner, const Array& entries, Label label_of) {
        open_.push_back(&owner);
        Items items;
        for (const auto [key, value] : entries) {
            if (items.size() == limits_.items || items_left_ == 0 || open_.size() > limits_.depth) break;
            --items_left_;
            const std::string label = label_of(key);
            items.push_back(label + print(value, open_.size() * kIndent.size() + width_of(label)));
        }
        if (const size_t hidden = entries.size() - items.size(); hidden != 0)
            items.push_back(console_.paint(Style::Faint, fmt::format("... {} more", hidden)));
        open_.pop_back();
        return items;
    }

    bool is_open(const HeapCell& cell) const {
        return std::find(open_.begin(), open_.end(), &cell) != open_.end();
    }

    // On one line if that fits. Otherwise an item a line, but a list fills its lines with short ones.
    std::string lay_out(const std::string& opener, const Items& items, std::string_view closer, size_t column,
                        bool is_list) const {
        constexpr size_t kWidestFilledItem = 20;
        std::string line = opener;
        bool fills = is_list;
        for (const std::string& item : items) {
            line += &item == items.data() ? item : ", " + item;
            fills = fills && width_of(item) <= kWidestFilledItem;
        }
        line += closer;
        const bool fits = line.find('\n') == std::string::npos && column + width_of(line) < console_.columns;
        if (fits || items.empty() || limits_.is_summary) return line;

        const std::string margin = "\n" + std::string(open_.size() * kIndent.size(), ' ');
        std::string text = opener;
        size_t used = console_.columns;
        for (const std::string& item : items) {
            const size_t width = width_of(item) + 2;
            const bool starts_line = !fills || used + width > console_.columns;
            text += fmt::format("{}{},", starts_line ? margin + std::string(kIndent) : " ", item);
            used = (starts_line ? margin.size() + kIndent.size() : used) + width;
        }
        return text.append(margin).append(closer);
    }

    const Console& console_;
    const PrintLimits& limits_;
    size_t items_left_;
    std::vector<const HeapCell*> open_; // The arrays and objects around the current value.
};

} // namespace

std::string print_value(const Value& value, const Console& console, const PrintLimits& limits) {
    return ValuePrinter(console, limits).print(value, kIndent.size());
}

} // namespace calf
