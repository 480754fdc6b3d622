#include "app/viewer/core/soft_wrap.hpp"

#include <algorithm>

namespace zeroset::viewer {

std::string soft_wrapped(std::string text, int columns) {
    const std::size_t width = std::max(columns, 1);
    for (std::size_t start = 0; text.size() - start > width;) {
        const std::string_view line = std::string_view{text}.substr(start, width + 1);
        std::size_t end = line.find('\n');
        for (std::size_t at = width - 1; end == line.npos && at > width / 2; --at) {
            if (line[at] == ' ' && std::string_view{"+-="}.find(line[at + 1]) != line.npos) end = at;
        }
        if (end == line.npos) end = line.rfind(' ');
        const std::size_t place = end == line.npos ? text.find_first_of(" \n", start) : start + end;
        if (place == text.npos) break;
        text[place] = '\n';
        start = place + 1;
    }
    return text;
}

std::string with_edit(std::string_view text, std::string_view field, std::size_t cursor) {
    const auto same = [](char kept, char shown) { return kept == shown || (kept == ' ' && shown == '\n'); };
    const std::string_view after = field.substr(std::min(cursor, field.size()));
    const auto tail =
        std::mismatch(text.rbegin(), text.rend(), after.rbegin(), after.rend(), same).first - text.rbegin();
    const auto [text_head, field_head] =
        std::mismatch(text.begin(), text.end() - tail, field.begin(), field.end() - tail, same);
    return std::string{text.begin(), text_head}
        .append(field_head, field.end() - tail)
        .append(text.end() - tail, text.end());
}

}  // namespace zeroset::viewer
