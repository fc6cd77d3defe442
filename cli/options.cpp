#include "cli/options.h"

#include <fmt/core.h>
#include <getopt.h>

#include <charconv>
#include <string_view>

namespace calf {
namespace {

enum LongOption {
    kDump = 256,
    kNoMoves,
    kCopies,
    kMaxCopied,
    kNoCallAnalysis,
    kCallStats,
    kCheckTypes,
    kCheckLeaks
};

constexpr option kLongOptions[] = {
    {"dump", no_argument, nullptr, kDump},
    {"no-moves", no_argument, nullptr, kNoMoves},
    {"copies", optional_argument, nullptr, kCopies},
    {"max-copied", required_argument, nullptr, kMaxCopied},
    {"no-call-analysis", no_argument, nullptr, kNoCallAnalysis},
    {"call-stats", no_argument, nullptr, kCallStats},
    {"check-types", no_argument, nullptr, kCheckTypes},
    {"check-leaks", no_argument, nullptr, kCheckLeaks},
    {"help", no_argument, nullptr, 'h'},
    {"version", no_argument, nullptr, 'v'},
    {},
};

// `name` alone means `name=1`, and quotes around a value are not part of it.
std::pair<std::string, std::string> parse_setting(std::string_view text) {
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos) return {std::string(text), "1"};
    std::string_view value = text.substr(equals + 1);
    if (value.size() >= 2 && value.front() == '"' && value.back() == '"')
        value = value.substr(1, value.size() - 2);
    return {std::string(text.substr(0, equals)), std::string(value)};
}

void choose_copy_report(CommandLine& line, std::string_view format) {
    line.copy_report = format == "json" ? CommandLine::CopyReport::Json : CommandLine::CopyReport::Text;
    if (format == "json" || format == "text") return;
    fmt::print(stderr, "calf: unknown format '{}': use --copies or --copies=json\n", format);
    line.action = CommandLine::Action::Refuse;
}

void limit_copies(CommandLine& line, std::string_view bytes) {
    const auto [end, error] = std::from_chars(bytes.begin(), bytes.end(), line.max_copied_bytes.emplace());
    if (error == std::errc() && end == bytes.end()) return;
    fmt::print(stderr, "calf: --max-copied takes a number of bytes, not '{}'\n", bytes);
    line.action = CommandLine::Action::Refuse;
}

void apply_option(CommandLine& line, int option) {
    switch (option) {
    case 'r':
        line.code = optarg;
        break;
    case 'f':
        line.file = optarg;
        break;
    case 'd':
        line.settings.push_back(parse_setting(optarg));
        break;
    case 'O':
        line.engine.optimize = optarg != std::string_view("0");
        if (line.engine.optimize && optarg != std::string_view("1")) {
            fmt::print(stderr, "calf: unknown optimization level '{}': use -O0 or -O1\n", optarg);
            line.action = CommandLine::Action::Refuse;
        }
        break;
    case 'n':
        break; // calf reads no php.ini anyway.
    case kDump:
        line.action = CommandLine::Action::Dump;
        break;
    case kNoMoves:
        line.engine.moves = false;
        break;
    case kCopies:
        choose_copy_report(line, optarg != nullptr ? optarg : "text");
        break;
    case kMaxCopied:
        limit_copies(line, optarg);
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
    case 'h':
        line.action = CommandLine::Action::ShowHelp;
        break;
    case 'v':
        line.action = CommandLine::Action::ShowVersion;
        break;
    default:
        line.action = CommandLine::Action::Refuse;
    }
}

} // namespace

const char* const kUsage = R"(Usage: calf [options] [-f] FILE [arguments]
       calf [options] -r CODE [--] [arguments]
       calf [options] [-- arguments] < FILE

  -r CODE         Run CODE, which has no <?php tag
  -d NAME=VALUE   Set an ini setting
  -O0             Turn the optimizer off
  --no-moves      Turn off only the moves that let arrays and strings change in place
  --copies[=json] After the run, list the lines that copied arrays or strings, and why
  --max-copied=BYTES
                  Fail if the run copied more than BYTES
  --no-call-analysis
                  Turn off only the resolving, specialising and inlining of calls
  --dump          Print each function's opcodes before and after the optimizer; run nothing
  --call-stats    After the run, count the call opcodes before and after the optimizer
  --check-types   Abort where a value does not have the type that the optimizer inferred
  --check-leaks   After the run, report any value that was not freed, and fail
  -n              Accepted as php accepts it; calf reads no php.ini
  -v, --version   Print the version
  -h, --help      Print this text
)";

CommandLine parse_command_line(int argc, char** argv) {
    CommandLine line;
    // The leading + stops at the script's name: what follows belongs to the script.
    for (int option = 0; (option = getopt_long(argc, argv, "+r:f:d:O:nhv", kLongOptions, nullptr)) != -1;) {
        apply_option(line, option);
        if (line.action == CommandLine::Action::Refuse) return line;
    }
    const bool saw_separator = optind > 1 && argv[optind - 1] == std::string_view("--");
    if (!line.code && !line.file && !saw_separator && optind < argc) line.file = argv[optind++];
    line.script_arguments.assign(argv + optind, argv + argc);
    return line;
}

} // namespace calf
