#include "engine/profile/profile_page.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <vector>

#include "engine/command/excerpt.h"
#include "engine/copies/copy_log.h"
#include "engine/profile/page_style.h"
#include "engine/profile/profile_text.h"
#include "engine/source_texts.h"

namespace calf {
namespace {

constexpr double kNarrowestPercent = 0.05; // Of a bar in the flame graph.
constexpr size_t kRowsListed = 12;
constexpr size_t kHotLinesShown = 100;
constexpr size_t kCopyingLinesShown = 30;
constexpr uint32_t kContextLines = 3;
constexpr size_t kLongestLineShown = 400;

// For an element's text, or an attribute in double quotes.
std::string escaped(std::string_view text) {
    std::string html;
    for (const char byte : safe_for_terminal(text)) {
        const bool is_markup = byte == '<' || byte == '>' || byte == '&' || byte == '"' || byte == '\'';
        if (is_markup) {
            html += fmt::format("&#{};", int{byte});
        } else {
            html += byte;
        }
    }
    return html;
}

std::string describe_bytes(uint64_t bytes) {
    auto amount = static_cast<double>(bytes);
    const char* unit = "B";
    for (const char* larger : {"KB", "MB", "GB", "TB"}) {
        if (amount < 1000) break;
        amount /= 1000;
        unit = larger;
    }
    return fmt::format("{:.{}f} {}", amount, bytes >= 1000 && amount < 100 ? 1 : 0, unit);
}

// A bar is narrow, and a namespace is the least telling part of a name.
std::string_view without_namespace(const Profile::Routine& routine) {
    const std::string_view name = routine.name;
    return routine.line != 0 && !name.starts_with('{') ? name.substr(name.rfind('\\') + 1) : name;
}

class ProfilePage {
public:
    explicit ProfilePage(const Profile& profile) : profile_(profile), copies_(CopyLog::current().sites()) {
        choose_lines();
    }

    std::string write(std::string_view title) {
        add(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Profile of {0}</title>
<style>{1}</style>
</head>
<body>
<h1>Profile of {0}</h1>
<p>{2}, and {3} copied.</p>
)",
            escaped(title), kProfilePageStyle, summary_of(profile_),
            describe_bytes(CopyLog::current().total_bytes()));
        write_flame_graph();
        write_hottest();
        write_sources();
        add("</body>\n</html>\n");
        return std::move(html_);
    }

private:
    struct ShownLine {
        Profile::Time time;
        const CopySite* copies = nullptr;
    };

    struct ShownFile {
        size_t number = 0;
        uint64_t self_ticks = 0;
        std::map<uint32_t, ShownLine> lines;
    };

    template <typename... Arguments>
    void add(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
        fmt::format_to(std::back_inserter(html_), text, std::forward<Arguments>(arguments)...);
    }

    void show_around(const std::string& file, uint32_t line) {
        ShownFile& shown = files_.try_emplace(file, ShownFile{files_.size()}).first->second;
        const size_t last = std::max<size_t>(SourceTexts::current().lines_of(file).size(), line);
        for (uint32_t near = std::max(line, kContextLines + 1) - kContextLines;
             near <= std::min<size_t>(line + kContextLines, last); ++near) {
            shown.lines[near];
        }
    }

    ShownLine* find_shown(const std::string& file, uint32_t line) {
        const auto shown = files_.find(file);
        if (shown == files_.end() || !shown->second.lines.contains(line)) return nullptr;
        return &shown->second.lines[line];
    }

    void choose_lines() {
        for (const Profile::Line* line : profile_.hottest_lines(kHotLinesShown)) {
            show_around(line->file, line->number);
        }
        for (const Profile::Routine* routine : profile_.hottest_routines(kRowsListed)) {
            if (routine->line != 0) show_around(routine->file, routine->line);
        }
        for (const CopySite& site : std::span(copies_).first(std::min(copies_.size(), kCopyingLinesShown))) {
            show_around(site.place.file, site.place.line);
        }
        for (const Profile::Line& line : profile_.lines()) {
            ShownLine* shown = find_shown(line.file, line.number);
            if (shown == nullptr) continue;
            shown->time = line.time;
            files_[line.file].self_ticks += line.time.self;
        }
        for (const CopySite& site : copies_) {
            if (ShownLine* shown = find_shown(site.place.file, site.place.line)) shown->copies = &site;
        }
    }

    std::string share_of(uint64_t ticks) const {
        return fmt::format("{:.0f} ms, {:.1f}%", profile_.milliseconds(ticks), profile_.percent(ticks));
    }

    void write_flame_graph() {
        add("<h2>Flame graph</h2>\n<p>Each call lies under its caller, as wide as its time. Built-ins are "
            "blue. Click a bar to zoom in, and the top one to go back.</p>\n");
        add(R"(<div class="call"><label class="engine"><input type="radio" name="zoom" checked>all</label>)");
        write_callees(profile_.nodes().front());
        add("</div>\n");
    }

    void write_callees(const Profile::Node& caller) {
        std::vector<const Profile::Node*> callees;
        for (const auto& [routine, index] : caller.callees) {
            const Profile::Node& callee = profile_.nodes()[index];
            if (profile_.percent(callee.total) >= kNarrowestPercent) callees.push_back(&callee);
        }
        std::ranges::sort(callees, std::greater(), &Profile::Node::total);
        for (const Profile::Node* callee : callees) {
            // Rounded down, so that a row never wraps.
            constexpr uint64_t kSteps = 1000;
            const uint64_t width = 100 * kSteps * callee->total / caller.total;
            add("\n<div class=\"call\" style=\"width:{}.{:03}%\">", width / kSteps, width % kSteps);
            write_bar(*callee);
            write_callees(*callee);
            add("</div>");
        }
    }

    void write_bar(const Profile::Node& node) {
        constexpr size_t kWarmHues = 42;
        const Profile::Routine& routine = profile_.routine_of(node);
        std::string colour =
            fmt::format(R"(style="--hue:{}")", 6 + std::hash<std::string>()(routine.name) % kWarmHues);
        if (routine.kind == Profile::Routine::Kind::Builtin) colour = R"(class="builtin")";
        if (routine.kind == Profile::Routine::Kind::Engine) colour = R"(class="engine")";
        add(R"(<label {} title="{}&#10;{}&#10;total {}&#10;self {}"><input type="radio" name="zoom">{}</label>)",
            colour, escaped(routine.name), escaped(origin_of(routine)), share_of(node.total),
            share_of(node.self), escaped(without_namespace(routine)));
    }

    void write_time_cells(const Profile::Time& time) {
        for (const uint64_t ticks : {time.self, time.total}) {
            add(R"(<td class="share" style="--share:{:.1f}%">{}</td>)", profile_.percent(ticks),
                ticks != 0 ? share_of(ticks) : "");
        }
    }

    void start_table(std::string_view title, std::string_view subject) {
        add("<h2>{}</h2>\n<table>\n<tr><th>Self</th><th>Total</th><th class=\"text\">{}</th></tr>\n", title,
            subject);
    }

    // The name leads to that line of the source, if there is one.
    void write_row(const Profile::Time& time, const FileLine& place, std::string_view name,
                   std::string_view detail) {
        add("<tr>");
        write_time_cells(time);
        std::string html = escaped(name);
        if (find_shown(place.file, place.line) != nullptr)
            html = fmt::format(R"(<a href="#f{}-{}">{}</a>)", files_[place.file].number, place.line, html);
        add("<td class=\"text\">{} <span class=\"faint\">{}</span></td></tr>\n", html, escaped(detail));
    }

    void write_hottest() {
        start_table("Functions", "Function");
        for (const Profile::Routine* routine : profile_.hottest_routines(kRowsListed)) {
            write_row(routine->time, {routine->file, routine->line}, routine->name, origin_of(*routine));
        }
        add("</table>\n");
        start_table("Lines", "Line");
        for (const Profile::Line* line : profile_.hottest_lines(kRowsListed)) {
            const std::string name = file_name_and_line(line->file, line->number);
            write_row(line->time, {line->file, line->number}, name,
                      SourceTexts::current().brief_line(line->file, line->number));
        }
        add("</table>\n");
    }

    void write_sources() {
        add("<h2>Source</h2>\n<p>A line's self time includes the built-ins that it calls. "
            "<code>calf --copies</code> says why a line copies.</p>\n");
        std::vector<const std::pair<const std::string, ShownFile>*> sorted;
        for (const auto& file : files_) {
            sorted.push_back(&file);
        }
        std::ranges::sort(sorted, std::greater(), [](const auto* file) { return file->second.self_ticks; });
        for (const auto* file : sorted) {
            write_source(file->first, file->second);
        }
    }

    void write_source(const std::string& file, const ShownFile& shown) {
        add("<h3>{}</h3>\n<table>\n<tr><th>Self</th><th>Total</th><th>Copied</th><th>Line</th>"
            "<th class=\"text\">Code</th></tr>\n",
            escaped(profile_.short_path(file)));
        const std::span<const std::string_view> texts = SourceTexts::current().lines_of(file);
        for (const auto& [number, line] : shown.lines) {
            const bool follows_gap =
                number != shown.lines.begin()->first && !shown.lines.contains(number - 1);
            add(R"(<tr id="f{}-{}"{}>)", shown.number, number, follows_gap ? R"( class="gap")" : "");
            write_time_cells(line.time);
            const bool is_quadratic = line.copies != nullptr && line.copies->trend.is_quadratic();
            add("<td>{}{}</td>", is_quadratic ? "<mark>quadratic</mark> " : "",
                line.copies != nullptr ? describe_bytes(line.copies->bytes) : "");
            add("<td class=\"faint\">{}</td><td class=\"text\">{}</td></tr>\n", number,
                number <= texts.size() ? escaped(shortened(texts[number - 1], kLongestLineShown)) : "");
        }
        add("</table>\n");
    }

    const Profile& profile_;
    std::vector<CopySite> copies_;
    std::map<std::string, ShownFile> files_;
    std::string html_;
};

} // namespace

std::string profile_page(const Profile& profile, std::string_view title) {
    return ProfilePage(profile).write(title);
}

} // namespace calf
