"""Prints what re2_program.cpp needs to load an RE2 library: its name, and those of three functions."""

import re
import subprocess
import sys

PATTERNS = {
    "kLibraryName": r"SONAME +(\S+)",
    "kConstructorName": r"\b(_ZN3re23RE2C1E\w+7OptionsE)\b",
    "kDestructorName": r"\b(_ZN3re23RE2D1Ev)\b",
    "kMatchName": r"\b(_ZNK3re23RE25MatchE\w+)",
}

library = sys.argv[1]
listing = subprocess.check_output(["objdump", "--private-headers", "--dynamic-syms", library], text=True)
for constant, pattern in PATTERNS.items():
    found = re.search(pattern, listing)
    if found is None:
        sys.exit(f"{library} has nothing that matches {pattern}")
    print(f'constexpr const char* {constant} = "{found[1]}";')
