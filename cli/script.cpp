#include "cli/script.h"

#include <fmt/format.h>
#include <sys/stat.h>

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include "engine/command/messages.h"

namespace calf {
namespace {

constexpr size_t kLargestScriptMegabytes = 512;

bool is_too_large(const std::string& source) {
    return source.size() >= kLargestScriptMegabytes << 20;
}

// Stops early if the text is too large.
std::optional<std::string> read_all(FILE* file) {
    std::string text;
    char block[16384];
    while (const size_t size = std::fread(block, 1, sizeof block, file)) {
        text.append(block, size);
        if (is_too_large(text)) break;
    }
    if (std::ferror(file) != 0) return std::nullopt;
    return text;
}

} // namespace

std::optional<std::string> read_file(const std::string& path) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    return file ? read_all(file.get()) : std::nullopt;
}

std::string real_path(const std::string& path) {
    const std::unique_ptr<char, void (*)(void*)> resolved(realpath(path.c_str(), nullptr), std::free);
    return resolved ? resolved.get() : path;
}

bool is_folder(const std::string& path) {
    struct stat status {};
    return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

Script script_from_code(std::string code) {
    return {std::move(code), kStandardInputName, "Command line code", true};
}

std::optional<Script> read_script(const std::optional<std::string>& file) {
    const std::string name = file.value_or(kStandardInputName);
    std::optional<std::string> source = file ? read_file(*file) : read_all(stdin);
    if (!source) {
        print_result("Could not open input file: " + name + "\n");
    } else if (is_too_large(*source)) {
        complain(fmt::format("cannot read {}: a script must be under {} MB", name, kLargestScriptMegabytes));
    } else {
        return Script{std::move(*source), name, file ? real_path(*file) : name};
    }
    return std::nullopt;
}

} // namespace calf
