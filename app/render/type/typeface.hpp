#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/render/type/installed_fonts.hpp"

namespace zeroset {

// Lengths are in ems, and y runs upwards from the baseline.
struct Glyph {
    FT_Face face = nullptr;
    unsigned index = 0;
    double slant = 0;  // Stands in for italics that the family lacks.
    double advance = 0;
    double left = 0, right = 0, bottom = 0, top = 0;  // Of its ink.
};

// Loads the glyph's outline into its face's slot, in the font's own units. Returns false if there is none.
bool load_outline(const Glyph& glyph);

// One family, upright and italic, and behind it every other installed font, for the characters that it lacks.
class Typeface {
public:
    // An empty name stands for the usual family. Throws std::runtime_error if no font is installed at all.
    Typeface(FT_Library library, const InstalledFonts& installed, const std::string& family);

    std::optional<Glyph> find(char32_t code, bool italic);
    const InstalledFont& first_choice() const { return fonts_[0].front(); }

private:
    FT_Face open(const InstalledFont& font);  // Null for a file that cannot be read.

    FT_Library library_;
    std::array<std::vector<InstalledFont>, 2> fonts_;  // Upright and italic, the nearest first.
    std::map<std::pair<std::string, int>, std::shared_ptr<FT_FaceRec>> faces_;
};

}  // namespace zeroset
