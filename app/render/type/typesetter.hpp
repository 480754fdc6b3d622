#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/scene/scene.hpp"

// From a label's text to its picture. Any thread may call these. The system's fonts are not looked at before the first
// call, which throws std::runtime_error if there are none.
namespace zeroset {

struct TypeStyle {
    double size = 16;  // Of the em, in pixels.
    Color color{0};
    std::optional<Color> halo = {};  // A rim about the letters, which lets them read over anything.
    double opacity = 1;
    std::string font = {};  // As Scene::font.
    bool operator==(const TypeStyle&) const = default;
};

// Just large enough for the ink and its halo. Blank text gives 0 by 0.
struct Lettering {
    int width = 0, height = 0;
    std::shared_ptr<const std::vector<std::uint32_t>> pixels = {};  // As those of a Stamp.
    int margin = 0;                                                 // From the ink to each edge.
    int baseline = 0;                                               // Pixels from the top.
};

// One line of markup; see markup.hpp. It takes some 0.1 ms, so keep what is needed again. Throws InputError if the
// bitmap would be unreasonably large.
Lettering typeset(std::string_view text, const TypeStyle& style);

// What the user should be told, a sentence each: that the font is not installed, or that no font has some character.
std::vector<std::string> type_warnings(const std::vector<std::string>& texts, const std::string& font);

// A pixel of straight alpha, with ink over a halo. Each covers the given part of it.
std::uint32_t inked_pixel(const Color& ink, double ink_cover, const Color& halo, double halo_cover, double opacity);

}  // namespace zeroset
