#include "app/render/type/typeface.hpp"

#include FT_OUTLINE_H

#include <stdexcept>

namespace zeroset {
namespace {

// Made for mathematics, and at home beside Times. Its releases differ in name.
constexpr const char* usual_families = "STIX,STIXGeneral,STIX Two Text,Liberation Serif,DejaVu Serif,serif";
constexpr double made_up_slant = 0.2;

}  // namespace

bool load_outline(const Glyph& glyph) {
    if (FT_Load_Glyph(glyph.face, glyph.index, FT_LOAD_NO_SCALE) != 0) return false;
    if (glyph.face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) return false;
    const FT_Matrix shear{0x10000, static_cast<FT_Fixed>(glyph.slant * 0x10000), 0, 0x10000};
    FT_Outline_Transform(&glyph.face->glyph->outline, &shear);
    return true;
}

Typeface::Typeface(FT_Library library, const InstalledFonts& installed, const std::string& family) : library_(library) {
    // Any family that is named would win over those that a generic name stands for.
    std::string families = escaped_family(family);
    if (!is_generic_family(family)) families += (family.empty() ? "" : ",") + std::string(usual_families);
    fonts_ = {installed.nearest_to(families + ":regular:roman"), installed.nearest_to(families + ":regular:italic")};
    if (fonts_[0].empty()) {
        throw std::runtime_error(
            "labels and numbers need a font, and none is installed. On Debian or Ubuntu: sudo apt install fonts-stix");
    }
}

FT_Face Typeface::open(const InstalledFont& font) {
    const auto [place, is_new] = faces_.try_emplace({font.path(), font.index()});
    FT_Face face = nullptr;
    if (is_new && FT_New_Face(library_, font.path().c_str(), font.index(), &face) == 0)
        place->second.reset(face, FT_Done_Face);
    return place->second.get();
}

std::optional<Glyph> Typeface::find(char32_t code, bool italic) {
    for (const InstalledFont& font : fonts_[italic ? 1 : 0]) {
        FT_Face face = font.covers({&code, 1}) ? open(font) : nullptr;
        if (face == nullptr || face->units_per_EM == 0) continue;
        Glyph glyph{face, FT_Get_Char_Index(face, code), italic && !font.is_slanted() ? made_up_slant : 0};
        if (glyph.index == 0 || !load_outline(glyph)) continue;
        FT_BBox box{};
        FT_Outline_Get_CBox(&face->glyph->outline, &box);
        const auto in_ems = [face](FT_Pos length) { return static_cast<double>(length) / face->units_per_EM; };
        glyph.advance = in_ems(face->glyph->advance.x);
        glyph.left = in_ems(box.xMin);
        glyph.right = in_ems(box.xMax);
        glyph.bottom = in_ems(box.yMin);
        glyph.top = in_ems(box.yMax);
        return glyph;
    }
    return std::nullopt;
}

}  // namespace zeroset
