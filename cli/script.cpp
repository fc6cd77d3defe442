#include "cli/script.h"

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <utility>

#include "cli/messages.h"

namespace calf {
namespace {

std::optional<std::string> read_all(FILE* file) {
    std::string text;
    char block[16384];
    while (const size_t size = std::fread(block, 1, sizeof block, file)) {
        text.append(block, size);
    }
    if (std::ferror(file) != 0) return std::nullopt;
    return text;
}

std::optional<std::string> read_file(const std::string& path) {
    const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    return file ? read_all(file.get()) : std::nullopt;
}

std::string real_path(const std::string& path) {
    const std::unique_ptr<char, void (*)(void*)> resolved(realpath(path.c_str(), nullptr), std::free);
    return resolved ? resolved.get() : path;
}

} // namespace

Script script_from_code(std::string code) {
    return {std::move(code), kStandardInputName, "Command line code", true};
}

std::optional<Script> read_script(const std::optional<std::string>& file) {
    const std::string name = file.value_or(kStandardInputName);
    std::optional<std::string> source = file ? read_file(*file) : read_all(stdin);
    if (source) return Script{std::move(*source), name, file ? real_path(*file) : name};
    print_result("Could not open input file: " + name + "\n");
    return std::nullopt;
}

} // namespace calf
