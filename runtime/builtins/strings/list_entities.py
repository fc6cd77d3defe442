"""Prints the HTML entities that Python's standard library knows, as the tables of entities.cpp."""

from html.entities import html5, name2codepoint


def print_tables(prefix: str, texts: dict[str, str]) -> None:
    names = sorted(texts)
    print(f"constexpr Entity {prefix}ByName[] = {{")
    for name in names:
        codepoints = ", ".join(hex(ord(character)) for character in texts[name])
        print(f'    {{"{name}", {codepoints}}},')
    print("};")

    # Of several names for one text, the one to write comes first.
    def preference(index: int) -> tuple[str, bool, int, str]:
        name = names[index]
        return texts[name], name not in name2codepoint, len(name), name.swapcase()

    indexes = ", ".join(map(str, sorted(range(len(names)), key=preference)))
    print(f"constexpr uint16_t {prefix}ByCodepoint[] = {{{indexes}}};")


print_tables("kHtml4", {name: chr(codepoint) for name, codepoint in name2codepoint.items()})
print_tables("kHtml5", {name[:-1]: text for name, text in html5.items() if name.endswith(";")})
