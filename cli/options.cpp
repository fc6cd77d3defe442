#include "cli/options.h"

#include <fmt/format.h>
#include <getopt.h>
#include <unistd.h>

#include <charconv>
#include <string_view>

#include "cli/questions.h"
#include "engine/command/messages.h"

namespace calf {
namespace {

using Action = CommandLine::Action;

enum LongOption {
    kDump = 256,
    kDumpStage,
    kProfile,
    kNoMoves,
    kCopies,
    kMaxCopied,
    kNoCallAnalysis,
    kCallStats,
    kCheckTypes,
    kCheckLeaks,
    kStressCollector,
    kStressDeferral,
    kStressInlining,
    kIni,
    kFunction,
    kClass,
    kExtension,
};

// The + stops at the script's name, since what follows belongs to the script. The : silences getopt.
constexpr const char* kShortOptions = "+:r:f:d:c:O:alnqmihv";

constexpr option kLongOptions[] = {
    {"run", required_argument, nullptr, 'r'},
    {"file", required_argument, nullptr, 'f'},
    {"define", required_argument, nullptr, 'd'},
    {"interactive", no_argument, nullptr, 'a'},
    {"syntax-check", no_argument, nullptr, 'l'},
    {"no-php-ini", no_argument, nullptr, 'n'},
    {"php-ini", required_argument, nullptr, 'c'},
    {"modules", no_argument, nullptr, 'm'},
    {"info", no_argument, nullptr, 'i'},
    {"ini", no_argument, nullptr, kIni},
    {"rf", required_argument, nullptr, kFunction},
    {"rfunction", required_argument, nullptr, kFunction},
    {"rc", required_argument, nullptr, kClass},
    {"rclass", required_argument, nullptr, kClass},
    {"re", required_argument, nullptr, kExtension},
    {"rextension", required_argument, nullptr, kExtension},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, 'v'},
    {"dump", optional_argument, nullptr, kDump},
    {"dump-stage", required_argument, nullptr, kDumpStage},
    {"profile", optional_argument, nullptr, kProfile},
    {"no-moves", no_argument, nullptr, kNoMoves},
    {"copies", optional_argument, nullptr, kCopies},
    {"max-copied", required_argument, nullptr, kMaxCopied},
    {"no-call-analysis", no_argument, nullptr, kNoCallAnalysis},
    {"call-stats", no_argument, nullptr, kCallStats},
    {"check-types", no_argument, nullptr, kCheckTypes},
    {"check-leaks", no_argument, nullptr, kCheckLeaks},
    {"stress-collector", no_argument, nullptr, kStressCollector},
    {"stress-deferral", no_argument, nullptr, kStressDeferral},
    {"stress-inlining", no_argument, nullptr, kStressInlining},
    {},
};

struct Refusal {
    std::string reason;
};

// `name` alone means `name=1`.
std::pair<std::string, std::string> parse_setting(std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos) return {std::string(text), "1"};
    const std::string_view name = text.substr(0, equals);
    return {std::string(name.substr(0, name.find(' '))), std::string(text.substr(equals + 1))};
}

CommandLine::CopyReport parse_copy_report(std::string_view format) {
    if (format == "text") return CommandLine::CopyReport::Text;
    if (format == "json") return CommandLine::CopyReport::Json;
    throw Refusal{fmt::format("unknown format '{}': use --copies or --copies=json", format)};
}

ProfileReport parse_profile_report(const char* argument) {
    if (argument == nullptr) return {};
    const std::string path = argument;
    if (path.ends_with(".html")) return {ProfileReport::Format::Page, path};
    if (path.ends_with(".folded")) return {ProfileReport::Format::Folded, path};
    throw Refusal{fmt::format("--profile= takes a file that ends in .html or .folded, not '{}'", path)};
}

DumpOptions::Stage parse_stage(std::string_view stage) {
    if (stage == "before") return DumpOptions::Stage::Before;
    if (stage == "after") return DumpOptions::Stage::After;
    if (stage == "both") return DumpOptions::Stage::Both;
    throw Refusal{fmt::format("unknown stage '{}': use before, after or both", stage)};
}

uint64_t parse_bytes(std::string_view text) {
    uint64_t bytes = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), bytes);
    if (error == std::errc() && end == text.end()) return bytes;
    throw Refusal{fmt::format("--max-copied takes a number of bytes, not '{}'", text)};
}

bool parse_level(std::string_view level) {
    if (level == "0" || level == "1") return level == "1";
    throw Refusal{fmt::format("unknown optimization level '{}': use -O0 or -O1", level)};
}

void choose_action(CommandLine& line, Action action) {
    if (line.action != Action::Run && line.action != action)
        throw Refusal{"give only one of -a, -l and --dump"};
    line.action = action;
}

void ask(CommandLine& line, std::string_view script) {
    if (line.code || line.file) throw Refusal{"give only one of -r, -f, -m, -i, --ini, --rf, --rc and --re"};
    line.code = script;
    if (optarg != nullptr) line.arguments.emplace_back(optarg);
}

void apply_option(CommandLine& line, int option) {
    switch (option) {
    case 'r':
    case 'f':
        if (line.code || line.file) throw Refusal{"give only one -r or -f"};
        (option == 'r' ? line.code : line.file) = optarg;
        break;
    case 'd':
        line.settings.push_back(parse_setting(optarg));
        break;
    case 'c':
        line.ini_path = optarg;
        break;
    case 'n':
        line.skips_ini_file = true;
        break;
    case 'm':
        return ask(line, kListExtensions);
    case 'i':
        return ask(line, kShowInformation);
    case kIni:
        return ask(line, kShowIniFile);
    case kFunction:
        return ask(line, kReflectFunction);
    case kClass:
        return ask(line, kReflectClass);
    case kExtension:
        return ask(line, kReflectExtension);
    case 'a':
        choose_action(line, Action::Interact);
        break;
    case 'l':
        choose_action(line, Action::CheckSyntax);
        break;
    case 'O':
        line.engine.optimize = parse_level(optarg);
        break;
    case kDump:
        choose_action(line, Action::Dump);
        line.dump.function = optarg != nullptr ? optarg : "";
        break;
    case kDumpStage:
        choose_action(line, Action::Dump);
        line.dump.stage = parse_stage(optarg);
        break;
    case kProfile:
        line.profile_reports.push_back(parse_profile_report(optarg));
        break;
    case kNoMoves:
        line.engine.moves = false;
        break;
    case kCopies:
        line.copy_report = parse_copy_report(optarg != nullptr ? optarg : "text");
        break;
    case kMaxCopied:
        line.max_copied_bytes = parse_bytes(optarg);
        break;
    case kNoCallAnalysis:
        line.engine.call_analysis = false;
        break;
    case kCallStats:
        line.shows_call_statistics = true;
        break;
    case kCheckTypes:
        line.engine.checks_types = true;
        break;
    case kCheckLeaks:
        line.checks_leaks = true;
        break;
    case kStressCollector:
        line.stresses_collector = true;
        break;
    case kStressInlining:
        line.engine.stresses_inlining = true;
        break;
    case kStressDeferral:
        line.engine.stresses_deferral = true;
        break;
    default:
        break; // -q asks for what calf does anyway.
    }
}

// getopt takes the start of a long option for the whole, and a later release could make that ambiguous.
bool is_abbreviated(std::string_view word, int long_index) {
    return long_index >= 0 && word.substr(2, word.find('=') - 2) != kLongOptions[long_index].name;
}

// The next option, or -1 after the last.
int next_option(int argc, char** argv) {
    const std::string_view word = optind < argc ? argv[optind] : "";
    int long_index = -1;
    const int option = getopt_long(argc, argv, kShortOptions, kLongOptions, &long_index);
    if (option != '?' && option != ':' && !is_abbreviated(word, long_index)) return option;

    const std::string name =
        word.starts_with("--") ? std::string(word) : std::string{'-', static_cast<char>(optopt)};
    if (option == ':') throw Refusal{fmt::format("option '{}' needs a value", name)};
    throw Refusal{fmt::format("unknown option '{}' (see calf --help)", name)};
}

CommandLine parse(int argc, char** argv) {
    CommandLine line;
    for (int option = 0; (option = next_option(argc, argv)) != -1;) {
        if (option == 'h') return {.action = Action::ShowHelp};
        if (option == 'v') return {.action = Action::ShowVersion};
        apply_option(line, option);
    }
    if (line.code && (line.action == Action::CheckSyntax || line.action == Action::Interact))
        throw Refusal{"give only one of -r, -a and -l"};

    // After --, the script is on standard input.
    const bool saw_separator = optind > 1 && argv[optind - 1] == std::string_view("--");
    const bool wants_file = !saw_separator || line.action == Action::CheckSyntax;
    if (!line.code && !line.file && wants_file && optind < argc) line.file = argv[optind++];
    line.arguments.insert(line.arguments.end(), argv + optind, argv + argc);
    if (line.action == Action::Run && !line.code && !line.file && isatty(STDIN_FILENO) != 0)
        line.action = Action::Interact;
    if (line.action != Action::Run && !line.profile_reports.empty())
        throw Refusal{"--profile needs a script to run; the REPL has :profile"};
    return line;
}

} // namespace

const char* const kUsage = R"(Usage: calf [options] [-f] FILE [arguments]
       calf [options] -r CODE [--] [arguments]
       calf [options] [-- arguments] < FILE
       calf [options] -l FILE...
       calf [options] [-a [FILE]]

  -r CODE             Run CODE, which has no <?php tag
  -a                  Start the REPL, after running FILE. Plain `calf` on a terminal does too
  -l                  Check the syntax of each FILE, and run nothing
  -d NAME=VALUE       Set an ini setting
  -c FILE             Read this ini file. -n reads none, and --ini says which is read
  -m, -i              List the extensions; list their settings too
  --rf, --rc NAME     Describe a function or a class
  -v, --version       Print the version
  -h, --help          Print this text

  --profile[=FILE]    After the run, list the hottest functions and lines. FILE.html gets a page
                      with a flame graph instead, and FILE.folded the stacks
  --copies[=json]     After the run, list the lines that copied arrays or strings, and why
  --max-copied=BYTES  Fail if the run copied more than BYTES
  --dump[=FUNCTION]   Print the optimized opcodes under their source, and run nothing
  --dump-stage=STAGE  Print those from `before` the optimizer instead, or `both`
  -O0                 Turn the optimizer off

`man calf` has the rest.
)";

std::optional<CommandLine> parse_command_line(int argc, char** argv) {
    try {
        return parse(argc, argv);
    } catch (const Refusal& refusal) {
        complain(refusal.reason);
        return std::nullopt;
    }
}

} // namespace calf
