// Modifiers are read first and checked later, since only what follows them tells what they modify.

#include <fmt/format.h>

#include "frontend/parser.h"

namespace calf::ast {

Modifiers Parser::modifier_of(Tok token) {
    switch (token) {
    case Tok::Public:
        return kPublic;
    case Tok::Protected:
        return kProtected;
    case Tok::Private:
        return kPrivate;
    case Tok::PublicSet:
        return kPublicSet;
    case Tok::ProtectedSet:
        return kProtectedSet;
    case Tok::PrivateSet:
        return kPrivateSet;
    case Tok::Static:
        return kStatic;
    case Tok::Abstract:
        return kAbstract;
    case Tok::Final:
        return kFinal;
    case Tok::Readonly:
        return kReadonly;
    default:
        return 0;
    }
}

List<Tok> Parser::take_modifiers(Modifiers among) {
    ArenaList<Tok> written(arena_);
    while (modifier_of(kind()) & among) {
        written.push_back(take().kind);
    }
    return written.view();
}

// `target` is what messages call the thing being declared, with its article.
Modifiers Parser::check_modifiers(List<Tok> written, Modifiers allowed, std::string_view target) const {
    Modifiers modifiers = 0;
    for (const Tok token : written) {
        const Modifiers next = modifier_of(token);
        if (!(next & allowed))
            fail_compile(fmt::format("Cannot use the {} modifier on {}", spelling_of(token), target));
        for (const Modifiers group : {kVisibility, kSetVisibility}) {
            if ((modifiers & group) && (next & group))
                fail_compile("Multiple access type modifiers are not allowed");
        }
        if (modifiers & next)
            fail_compile(fmt::format("Multiple {} modifiers are not allowed", spelling_of(token)));
        modifiers |= next;
        if ((modifiers & kAbstract) && (modifiers & kFinal)) {
            fail_compile(fmt::format("Cannot use the final modifier on an abstract{}",
                                     target.substr(target.find(' '))));
        }
    }
    return modifiers;
}

} // namespace calf::ast
