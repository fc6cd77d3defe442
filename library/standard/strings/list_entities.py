"""Prints the HTML entities that Python's standard library knows, as the tables of entities.cpp."""

from html.entities import html5, name2codepoint

XML = {"amp": "&", "apos": "'", "gt": ">", "lt": "<", "quot": '"'}
HTML4 = {name: chr(codepoint) for name, codepoint in name2codepoint.items()}
HTML5 = {name[:-1]: text for name, text in html5.items() if name.endswith(";")}
NUMERIC_APOSTROPHE = "#039"
ALL_NAMES = "".join([NUMERIC_APOSTROPHE, *(XML | HTML4 | HTML5)])


def initializer(name: str, text: str) -> str:
    numbers = [ALL_NAMES.index(name), len(name), *map(ord, text)]
    return "{" + ", ".join(map(str, numbers)) + "}"


def print_tables(prefix: str, texts: dict[str, str]) -> None:
    names = sorted(texts)
    print(f"constexpr Entity {prefix}ByName[] = {{")
    for name in names:
        print(f"    {initializer(name, texts[name])},")
    print("};")

    # Of several names for one text, the one to write comes first.
    def preference(index: int) -> tuple[str, bool, int, str]:
        name = names[index]
        return texts[name], name not in name2codepoint, len(name), name.swapcase()

    indexes = ", ".join(map(str, sorted(range(len(names)), key=preference)))
    print(f"constexpr uint16_t {prefix}ByCodepoint[] = {{{indexes}}};")


print(f'constexpr char kAllNames[] = "{ALL_NAMES}";')
print("constexpr Entity kNumericApostrophe =", initializer(NUMERIC_APOSTROPHE, "'"), ";")
print_tables("kXml", XML)
print_tables("kHtml4", HTML4)
print_tables("kHtml5", HTML5)
