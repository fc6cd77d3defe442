#include "repl/terminal/history_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "repl/terminal/descriptor.h"

namespace calf {
namespace {

constexpr off_t kMostBytesRead = off_t{1} << 20;

std::string encode(std::string_view entry) {
    std::string line;
    for (const char byte : entry) {
        if (byte == '\\' || byte == '\n') line += '\\';
        line += byte == '\n' ? 'n' : byte;
    }
    return line + '\n';
}

std::string decode(std::string_view line) {
    std::string entry;
    while (!line.empty()) {
        const bool is_break = line.starts_with("\\n");
        entry += is_break ? '\n' : line[0];
        line.remove_prefix(is_break || line.starts_with("\\\\") ? 2 : 1);
    }
    return entry;
}

void make_folders_of(const std::string& path) {
    for (size_t end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
        mkdir(path.substr(0, end).c_str(), S_IRWXU);
    }
}

// At most `count` bytes.
std::string read_end(const Descriptor& file, off_t count) {
    const off_t size = std::max<off_t>(lseek(file.get(), 0, SEEK_END), 0);
    std::string text(std::min(size, count), '\0');
    const ssize_t read = pread(file.get(), text.data(), text.size(), size - static_cast<off_t>(text.size()));
    text.resize(std::max<ssize_t>(read, 0));
    return text;
}

} // namespace

std::string HistoryFile::default_path() {
    const char* state = std::getenv("XDG_STATE_HOME");
    if (state != nullptr && *state == '/') return std::string(state) + "/calf/history";
    const char* home = std::getenv("HOME");
    return home != nullptr && *home != '\0' ? std::string(home) + "/.local/state/calf/history" : "";
}

std::vector<std::string> HistoryFile::read_recent() const {
    const Descriptor file(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
    const std::string text = read_end(file, kMostBytesRead);
    std::vector<std::string> entries;
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find('\n', start), text.size());
        const bool may_be_cut = start == 0 && text.size() == kMostBytesRead;
        if (end != start && !may_be_cut)
            entries.push_back(decode(std::string_view(text).substr(start, end - start)));
        start = end + 1;
    }
    return entries;
}

bool HistoryFile::append(std::string_view entry) const {
    make_folders_of(path_);
    const Descriptor file(open(path_.c_str(), O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (file.get() < 0) return false;
    flock(file.get(), LOCK_EX);
    // A full disk or an editor may have left the last line open.
    const std::string last_byte = read_end(file, 1);
    const std::string line = (last_byte.empty() || last_byte == "\n" ? "" : "\n") + encode(entry);
    return write(file.get(), line.data(), line.size()) == static_cast<ssize_t>(line.size());
}

} // namespace calf
