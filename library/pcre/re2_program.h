#pragma once

#include <re2/re2.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

namespace calf::regex {

// A compiled RE2 pattern. Few scripts ever need one, while RE2 and the iostreams that it uses would make the
// executable much larger and slower to start. So the system's library is loaded when the first is compiled.
class Re2Program {
public:
    // False if RE2 is not installed, or cannot be loaded just now.
    static bool is_available() { return load().has_value(); }
    // Null if RE2 refuses the expression, or is not available.
    static std::unique_ptr<Re2Program> compile(std::string_view expression, bool is_utf8);

    Re2Program(const Re2Program&) = delete;
    ~Re2Program();

    // The whole match and each group, with null data for one that took no part. Empty if there is no match.
    std::vector<re2::StringPiece> match(std::string_view subject, size_t start, RE2::Anchor anchor) const;

private:
    // RE2's members that are not inline, as the plain functions that they are to the linker.
    template <typename MatchMember>
    struct FunctionsFor;
    template <typename Text, typename... Rest>
    struct FunctionsFor<bool (RE2::*)(Text, Rest...) const> {
        void (*construct)(void* self, Text expression, const RE2::Options& options);
        void (*destroy)(void* self);
        bool (*match)(const void* self, Text subject, Rest...);
    };
    using Functions = FunctionsFor<decltype(&RE2::Match)>;

    static std::optional<Functions> load();

    Re2Program(const Functions& functions, std::string_view expression, const RE2::Options& options);

    const RE2& compiled() const { return *reinterpret_cast<const RE2*>(storage_); }

    Functions functions_;
    alignas(RE2) std::byte storage_[sizeof(RE2)];
};

} // namespace calf::regex
