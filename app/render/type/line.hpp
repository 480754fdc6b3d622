#pragma once

#include <set>
#include <vector>

#include "app/render/type/markup.hpp"
#include "app/render/type/typeface.hpp"

namespace zeroset {

struct PlacedGlyph {
    Glyph glyph;
    double x = 0, y = 0;  // Of its origin, in ems of the whole line, with y upwards.
    double scale = 1;
};

struct TypeLine {
    std::vector<PlacedGlyph> glyphs;
    std::set<char32_t> missing;  // No font has these, so each is shown as a box.
};

TypeLine set_line(const std::vector<Symbol>& symbols, Typeface& typeface);

}  // namespace zeroset
