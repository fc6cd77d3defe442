#include "library/standard/process/descriptor_specs.h"

#include <fcntl.h>
#include <pty.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "library/standard/files/opening.h"

namespace calf::process {
namespace {

Descriptor copy_of(int descriptor) {
    return Descriptor(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
}

StringRef spec_part(const Array& spec, int index, std::string_view what) {
    const Value* part = spec.find(index);
    if (!part) throw_value_error("Missing {}", what);
    return to_string(*part);
}

// Each method gives false after a warning.
class ChannelOpener {
public:
    bool open(int number, const Value& spec) {
        if (spec.is_resource()) return share(number, files::stream_argument(spec, 2, "stream"));
        if (!spec.is_array()) throw_argument_value_error(2, "must only contain arrays and streams");
        const ArrayRef parts = spec.as_array();
        const StringRef kind = spec_part(*parts, 0, "handle qualifier");
        if (kind->view() == "pipe")
            return add(Channel::pipe(
                number, spec_part(*parts, 1, "mode parameter for 'pipe'")->view().starts_with('w')));
        if (kind->view() == "socket") return open_socket(number);
        if (kind->view() == "file") return open_file(number, *parts);
        if (kind->view() == "null") return add({number, Descriptor(::open("/dev/null", O_RDWR | O_CLOEXEC))});
        if (kind->view() == "redirect") return redirect(number, parts->find(1));
        if (kind->view() == "pty") return open_terminal(number);
        function_warning("{} is not a valid descriptor spec/mode", *kind);
        return false;
    }

    std::vector<Channel> channels;

private:
    bool add(Channel channel) {
        if (!channel.child_end) {
            function_warning("Unable to create descriptor {}: {}", channel.number, std::strerror(errno));
            return false;
        }
        channels.push_back(std::move(channel));
        return true;
    }

    bool share(int number, files::Stream& stream) {
        const int descriptor = stream.expose_descriptor();
        return descriptor >= 0 && add({number, copy_of(descriptor)});
    }

    bool open_socket(int number) {
        int ends[] = {-1, -1};
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
        return add({number, Descriptor(ends[0]), Descriptor(ends[1])});
    }

    bool open_file(int number, const Array& spec) {
        const StringRef path = spec_part(spec, 1, "file name parameter for 'file'");
        const StringRef mode = spec_part(spec, 2, "mode parameter for 'file'");
        if (std::strlen(path->c_str()) != path->size())
            throw_argument_value_error(2, "must not contain any null bytes");
        const Ref<files::Stream> file =
            files::open_stream(files::Path(path->c_str()), *mode, false, files::Context::none());
        return file && share(number, *file);
    }

    bool redirect(int number, const Value* spec) {
        if (!spec) throw_value_error("Missing redirection target");
        if (!spec->deref().is_int())
            throw_value_error("Redirection target must be of type int, {} given", value_name(spec->deref()));
        const int64_t target = spec->deref().as_int();
        const auto found = std::ranges::find(channels, target, &Channel::number);
        if (found != channels.end()) return add({number, copy_of(found->child_end.number())});
        if (target >= 0 && target <= STDERR_FILENO) return add({number, copy_of(static_cast<int>(target))});
        function_warning("Redirection target {} not found", target);
        return false;
    }

    // All that ask for a terminal share one.
    bool open_terminal(int number) {
        int ours = -1;
        int theirs = -1;
        if (!terminal_.child_end && openpty(&ours, &theirs, nullptr, nullptr, nullptr) == 0)
            terminal_ = {number, Descriptor(theirs), Descriptor(ours)};
        return add({number, copy_of(terminal_.child_end.number()), copy_of(terminal_.parent_end.number())});
    }

    Channel terminal_{-1};
};

} // namespace

std::optional<std::vector<Channel>> open_channels(const Array& specs) {
    ChannelOpener opener;
    for (const auto [key, spec] : specs) {
        if (!key.is_int()) throw_argument_value_error(2, "must be an integer indexed array");
        const auto number = static_cast<int>(std::clamp<int64_t>(key.as_int(), -1, INT32_MAX));
        const Value held = spec.deref(); // Opening it may run PHP code.
        if (!opener.open(number, held)) return std::nullopt;
    }
    return std::move(opener.channels);
}

} // namespace calf::process
