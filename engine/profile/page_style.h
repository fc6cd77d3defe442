#pragma once

#include <string_view>

namespace calf {

// Each bar of the flame graph is the label of a radio button. The rules on :checked zoom in on it.
inline constexpr std::string_view kProfilePageStyle = R"(
:root { color-scheme: light dark; --rule: #8884; --faint: color-mix(in srgb, CanvasText 62%, Canvas); }
body { font: 14px/1.45 system-ui, sans-serif; margin: 1.5rem 2rem 4rem; }
h1 { font-size: 1.4rem; margin: 0; overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; margin: 1.6rem 0 .2rem; }
h3 { font: bold 13px ui-monospace, monospace; margin: 1.2rem 0 .3rem; overflow-wrap: anywhere; }
p { color: var(--faint); margin: .2rem 0 .5rem; }
a { color: inherit; }

.call { display: flex; flex-wrap: wrap; align-content: flex-start; align-items: flex-start; min-width: 0; }
.call > label {
  flex: 0 0 100%; position: relative; height: 20px; font: 12px/19px ui-monospace, monospace; text-indent: 4px;
  overflow: hidden; white-space: nowrap; text-overflow: ellipsis; cursor: pointer; color: #1b1b1b;
  background: hsl(var(--hue) 85% 72%); box-shadow: inset -1px -1px Canvas;
}
.call > label.builtin { background: #9cc9ee; }
.call > label.engine { background: #cfcfcf; }
.call > label:hover, .call > label:has(:focus-visible) { filter: brightness(.88); }
.call > label > input { position: absolute; margin: 0; opacity: 0; }
.call:has(:checked) { width: 100% !important; }
.call:has(> .call :checked) > .call:not(:has(:checked)) { display: none; }
.call:has(> .call :checked) > label { opacity: .55; }

table { border-collapse: collapse; width: 100%; font: 13px/1.5 ui-monospace, monospace; }
th { font: 12px system-ui, sans-serif; color: var(--faint); border-bottom: 1px solid var(--rule); }
th, td { padding: 0 .6em; text-align: right; white-space: nowrap; vertical-align: top; }
.text { width: 100%; text-align: left; }
td.text { white-space: pre-wrap; overflow-wrap: anywhere; }
td.faint, .faint { color: var(--faint); }
td.share { min-width: 7.5em; background: linear-gradient(to left, #f8833d66 var(--share), transparent 0); }
tr.gap td { border-top: 1px dashed var(--rule); }
tr:target { outline: 2px solid #f8833d; scroll-margin-top: 6em; }
mark { border-radius: 3px; padding: 0 .3em; background: #c62828; color: white; }
)";

} // namespace calf
