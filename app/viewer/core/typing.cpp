#include "app/viewer/core/typing.hpp"

#include <algorithm>

#include "app/base/unicode.hpp"

namespace zeroset::viewer {

std::vector<std::size_t> cursor_places(std::string_view text) {
    std::vector<std::size_t> places;
    for (std::size_t at = 0; at < text.size(); at += character_at(text, at).length) places.push_back(at);
    places.push_back(text.size());
    return places;
}

std::size_t moved_cursor(std::string_view text, std::size_t cursor, int step) {
    const std::vector<std::size_t> places = cursor_places(text);
    const auto index = std::ranges::lower_bound(places, std::min(cursor, text.size())) - places.begin();
    return places[std::clamp<std::ptrdiff_t>(index + step, 0, std::ssize(places) - 1)];
}

void type_at(std::string& text, std::size_t& cursor, std::string_view typed) {
    cursor = moved_cursor(text, cursor, 0);
    text.insert(cursor, typed);
    cursor += typed.size();
}

void delete_before(std::string& text, std::size_t& cursor) {
    const std::size_t end = moved_cursor(text, cursor, 0);
    cursor = moved_cursor(text, end, -1);
    text.erase(cursor, end - cursor);
}

}  // namespace zeroset::viewer
