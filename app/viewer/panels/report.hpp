#pragma once

#include <string_view>

// If ZEROSET_VIEWER_REPORT names a file, the viewer keeps its state there, and the place of each control on show.
// Scripts that drive the window wait on it. docs/viewer.md describes it.
namespace zeroset::viewer {

struct Interface;

void report_control(std::string_view name);                     // The item that was just laid out.
void report_text(std::string_view key, std::string_view text);  // Something that this frame says.
void write_report(const Interface& ui, bool window_changed);

}  // namespace zeroset::viewer
