"""Prints what calf needs to load a library on demand: its name, and those of the functions that are used."""

import os
import re
import subprocess
import sys

FUNCTIONS = {
    "libre2.so": {
        "kConstructorName": r"\b(_ZN3re23RE2C1E\w+7OptionsE)\b",
        "kDestructorName": r"\b(_ZN3re23RE2D1Ev)\b",
        "kMatchName": r"\b(_ZNK3re23RE25MatchE\w+)",
    },
    "libcctz.so": {
        "kLoadName": r"\b(_ZN4cctz14load_time_zoneE\w+)",
        "kLookupName": r"\b(_ZNK4cctz9time_zone6lookupERKNSt6chrono\w+)",
        "kNextTransitionName": r"\b(_ZNK4cctz9time_zone15next_transitionE\w+)",
        "kPreviousTransitionName": r"\b(_ZNK4cctz9time_zone15prev_transitionE\w+)",
    },
}

library = sys.argv[1]
patterns = {"kLibraryName": r"SONAME +(\S+)", **FUNCTIONS[os.path.basename(library)]}
listing = subprocess.check_output(["objdump", "--private-headers", "--dynamic-syms", library], text=True)
for constant, pattern in patterns.items():
    found = re.search(pattern, listing)
    if found is None:
        sys.exit(f"{library} has nothing that matches {pattern}")
    print(f'constexpr const char* {constant} = "{found[1]}";')
