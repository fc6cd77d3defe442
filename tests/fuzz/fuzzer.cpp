// The libFuzzer targets, in one program: `calf_fuzz --target=NAME`. tools/fuzz builds, seeds and runs it.

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/engine.h"
#include "library/pcre/linear_matcher.h"
#include "library/pcre/pcre.h"
#include "library/phar/archive.h"
#include "runtime/calls/resolution.h"
#include "runtime/errors/errors.h"
#include "runtime/lifecycle/shutdown.h"
#include "runtime/model/callable.h"
#include "runtime/model/runtime.h"
#include "tests/fuzz/source_mutator.h"

namespace calf {
namespace {

// Each takes an input's first line and the rest of it, and returns false if a property does not hold.
constexpr std::string_view kLibraryTargets = R"(
    class Point { public int $x = 0; protected $y; private ?Point $next = null; }
    class Waking { function __wakeup() {} function __destruct() {} }
    class Rebuilt { function __unserialize($data) { $this->data = $data; } }
    enum Suit { case Hearts; }

    function fuzz_json($head, $tail) {
        $value = json_decode($head . $tail, strlen($tail) % 2 == 0, 64, JSON_INVALID_UTF8_SUBSTITUTE);
        $text = json_encode($value, JSON_PRESERVE_ZERO_FRACTION);
        return $text === false || serialize(json_decode($text, strlen($tail) % 2 == 0)) === serialize($value);
    }
    function fuzz_unserialize($head, $tail) {
        $value = unserialize($head . $tail);
        serialize($value);
    }
    function fuzz_printf($format, $text) {
        sprintf($format, $text, -12, 1234.5678, PHP_INT_MIN, NAN, 3, 1e308, null);
    }
    function fuzz_pack($format, $bytes) {
        try { unpack($format, $bytes); } catch (ValueError) {}
        pack($format, $bytes, -1, 0.5, 'c0ffee');
    }
    function fuzz_date($head, $tail) {
        date_parse($head);
        date_parse_from_format($head, $tail);
        $zone = new DateTimeZone('Europe/Berlin');
        $base = new DateTime('2021-03-28 01:30', $zone);
        $date = date_create($head, $zone) ?: date_create_from_format($head, $tail, $zone) ?: clone $base;
        date_modify($date, $tail);
        $date->format($tail);
        $base->sub($base->diff($date));
        $base->add(new DateInterval($head))->diff($date)->format($tail);
    }
    function fuzz_ini($head, $tail) {
        foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) {
            parse_ini_string("$head\n$tail", strlen($tail) % 2 == 0, $mode);
        }
    }
    function fuzz_filter($text, $tail) {
        $flags = crc32($tail) & (FILTER_REQUIRE_ARRAY - 1);
        foreach (array_diff(filter_list(), ['callback', 'validate_regexp']) as $name) {
            filter_var($text, filter_id($name), $flags);
        }
        $number = filter_var($text, FILTER_VALIDATE_INT);
        return $number === false || $number === (int) $text;
    }
    function fuzz_sscanf($format, $text) {
        sscanf($text, $format);
        sscanf($text, $format, $first, $second);
    }
    function filtered($name, $options, $text, $piece_size) {
        $stream = fopen('php://memory', 'w+');
        $filter = stream_filter_append($stream, $name, STREAM_FILTER_WRITE, $options);
        foreach (str_split($text, $piece_size) as $piece) fwrite($stream, $piece);
        stream_filter_remove($filter);
        return stream_get_contents($stream, offset: 0);
    }
    function fuzz_streams($head, $tail) {
        // The input must name no resource of its own, or it could open a file.
        if (!str_contains("/$head", '/resource=') && !str_contains($head, "\0")) {
            file_get_contents("php://filter/$head/resource=data:," . urlencode($tail));
        }
        file_get_contents(strtr("data:$head$tail", "\0", '0'));
        $options = ['line-length' => strlen($head) % 80, 'binary' => strlen($tail) % 2 == 0];
        $piece_size = strlen($head) % 7 + 1;
        foreach (['convert.base64', 'convert.quoted-printable'] as $coding) {
            $encoded = filtered("$coding-encode", $options, $tail, $piece_size);
            if (filtered("$coding-decode", [], $encoded, $piece_size) !== $tail) return false;
        }
    }
)";

struct Input {
    explicit Input(std::string_view bytes) : head(bytes.substr(0, bytes.find('\n'))) {
        tail = bytes.substr(std::min(head.size() + 1, bytes.size()));
    }

    std::string_view head;
    std::string_view tail;
};

[[noreturn]] void report_finding(std::string_view finding) {
    fmt::print(stderr, "calf_fuzz: {}\n", finding);
    std::abort();
}

// Compiles, optimizes and verifies every function. Nothing runs, so an input cannot touch the system.
void fuzz_source(Engine& engine, std::string_view source) {
    engine.dump(source, "input.php", false, {.stage = DumpOptions::Stage::Both});
}

// RE2 must give PCRE2's answer, or none.
void fuzz_regex(Input input) {
    const uint32_t options = input.tail.size() % 2 == 0 ? 0 : PCRE2_UTF | PCRE2_UCP;
    const regex::Compilation compiled = regex::compile(input.head, options);
    if (!compiled.code) return;
    const StringRef subject = String::make(input.tail);
    const regex::PcreOwner<pcre2_match_data> data(
        pcre2_match_data_create_from_pattern(compiled.code.get(), nullptr));
    const regex::PcreOwner<pcre2_match_context> context(pcre2_match_context_create(nullptr));
    pcre2_set_match_limit(context.get(), 10000);
    const int count = pcre2_match(compiled.code.get(), regex::code_units(*subject), subject->size(), 0, 0,
                                  data.get(), context.get());
    if (count < PCRE2_ERROR_NOMATCH) return;

    std::vector<size_t> offsets(size_t{2} * pcre2_get_ovector_count(data.get()));
    const std::optional<int> answer =
        regex::LinearMatcher(input.head, options).match(*subject, 0, offsets.data());
    if (!answer) return;
    offsets.resize(size_t{2} * std::max(count, 0));
    if (*answer != count ||
        !std::equal(offsets.begin(), offsets.end(), pcre2_get_ovector_pointer(data.get()))) {
        report_finding("RE2 and PCRE2 disagree");
    }
}

// The input is what follows the stub, so that each one gets as far as the manifest.
void fuzz_phar(std::string_view bytes) {
    try {
        const bool is_gzipped = bytes.starts_with(phar::kGzipMark);
        const phar::Archive archive("input.phar",
                                    fmt::format("{}{}", is_gzipped ? "" : "__HALT_COMPILER();", bytes));
        for (const auto& [name, entry] : archive.entries) {
            if (phar::normal_path(name) != name) report_finding("a name can leave its archive");
            if (!entry.is_directory && archive.contents_of(name)->size() != entry.size)
                report_finding("a wrong size");
        }
    } catch (const phar::Malformed&) {
        // That is a proper answer.
    } catch (const Unwind&) {
        handle_uncaught();
    }
}

void fuzz_library(std::string_view target, Input input) {
    try {
        const Callable function = resolve_dynamic_call(fmt::format("fuzz_{}", target));
        if (function(input.head, input.tail).is_false()) report_finding("a property does not hold");
    } catch (const Unwind&) {
        handle_uncaught(); // An exception or a fatal error is a proper answer to bad input.
    }
}

class Fuzzer {
public:
    std::string target;

    void try_input(std::string_view bytes) {
        if (!engine_) start_engine();
        if (target == "source") {
            fuzz_source(*engine_, bytes);
        } else if (target == "phar") {
            fuzz_phar(bytes);
        } else if (target == "regex") {
            fuzz_regex(Input(bytes));
        } else {
            fuzz_library(target, Input(bytes));
        }
        // Source declares names, which the next input must not find taken.
        const bool is_spent = target == "source" || !runtime().runs_destructors;
        if (is_spent || ++inputs_ % kInputsPerEngine == 0) end_engine();
    }

private:
    static constexpr size_t kInputsPerEngine = 1000;

    void start_engine() {
        engine_ = std::make_unique<Engine>();
        engine_->set_output([](std::string_view) {});
        engine_->configure("memory_limit", "8M");
        if (target != "source") engine_->run_code(kLibraryTargets);
    }

    void end_engine() {
        engine_->shut_down();
        if (const std::string leaks = engine_->find_leaks(); !leaks.empty()) report_finding(leaks);
        engine_.reset();
    }

    std::unique_ptr<Engine> engine_;
    size_t inputs_ = 0;
};

Fuzzer* fuzzer = nullptr; // libFuzzer passes no context.

} // namespace
} // namespace calf

// libFuzzer leaves alone the arguments that start with two dashes.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
    constexpr std::string_view kOption = "--target=";
    calf::fuzzer = new calf::Fuzzer();
    for (const std::string_view argument : std::span(*argv, *argc)) {
        if (argument.starts_with(kOption)) calf::fuzzer->target = argument.substr(kOption.size());
    }
    const std::string& target = calf::fuzzer->target;
    if (target != "source" && target != "regex" && target != "phar" &&
        calf::kLibraryTargets.find("fuzz_" + target + "(") == std::string::npos) {
        fmt::print(stderr, "calf_fuzz: --target=NAME must name a target\n");
        std::exit(EXIT_FAILURE);
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
    calf::fuzzer->try_input({reinterpret_cast<const char*>(bytes), size});
    return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t* bytes, size_t size, size_t capacity);

// Changing bytes at random seldom leaves source that gets past the parser.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* bytes, size_t size, size_t capacity, unsigned seed) {
    if (calf::fuzzer->target != "source" || seed % 4 == 0) return LLVMFuzzerMutate(bytes, size, capacity);
    const std::string mutant = calf::mutate_source({reinterpret_cast<const char*>(bytes), size}, seed);
    return mutant.copy(reinterpret_cast<char*>(bytes), capacity);
}
