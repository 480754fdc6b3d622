#include "app/render/type/typesetter.hpp"

#include <fmt/format.h>
#include <ft2build.h>
#include FT_GLYPH_H
#include FT_OUTLINE_H
#include FT_STROKER_H

#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <span>

#include "app/base/text.hpp"
#include "app/base/unicode.hpp"
#include "app/render/type/line.hpp"

namespace zeroset {
namespace {

constexpr double halo_reach = 0.11;            // In ems.
constexpr double most_lettering_side = 32000;  // FreeType counts columns in 16 bits.
constexpr double most_lettering_pixels = 1 << 26;
constexpr std::size_t most_open_typefaces = 8;  // A name that is being typed makes one for each letter.
constexpr double subpixels = 64;                // FreeType's unit.

void check_freetype(FT_Error error) {
    if (error != 0) throw std::runtime_error(fmt::format("FreeType failed with error {}", error));
}

// FreeType's objects serve one thread at a time.
class TypeCase {
public:
    static TypeCase& shared() {
        static TypeCase instance;
        return instance;
    }

    FT_Library library() const { return library_.get(); }

    Typeface& typeface(const std::string& family) {
        if (typefaces_.size() >= most_open_typefaces && !typefaces_.contains(family)) typefaces_.clear();
        return typefaces_.try_emplace(family, library(), installed_, family).first->second;
    }

    std::mutex mutex;

private:
    TypeCase() {
        FT_Library opened = nullptr;
        check_freetype(FT_Init_FreeType(&opened));
        library_.reset(opened, FT_Done_FreeType);
    }

    std::shared_ptr<FT_LibraryRec_> library_;
    InstalledFonts installed_;
    std::map<std::string, Typeface> typefaces_;
};

// How much of each pixel some outlines cover. Their origin is at the bottom left corner.
class Coverage {
public:
    Coverage(int width, int height) : width_(width), height_(height), levels_(std::size_t(width) * height) {}

    double at(std::size_t index) const { return levels_[index] / 255.0; }

    void add(FT_Library library, FT_Glyph glyph) {
        FT_Raster_Params params{};
        params.flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP;
        params.clip_box = {0, 0, width_, height_};
        params.user = this;
        params.gray_spans = [](int y, int count, const FT_Span* spans, void* self) {
            for (const FT_Span& span : std::span(spans, count)) static_cast<Coverage*>(self)->add_span(y, span);
        };
        check_freetype(FT_Outline_Render(library, &reinterpret_cast<FT_OutlineGlyph>(glyph)->outline, &params));
    }

private:
    void add_span(int y, const FT_Span& span) {
        for (std::uint8_t& level : std::span(levels_).subspan(std::size_t(height_ - 1 - y) * width_ + span.x, span.len))
            level = static_cast<std::uint8_t>(std::min(255, level + span.coverage));
    }

    int width_, height_;
    std::vector<std::uint8_t> levels_;
};

struct InkBox {
    double left = INFINITY, right = -INFINITY, bottom = INFINITY, top = -INFINITY;
};

bool has_ink(const PlacedGlyph& placed) { return placed.glyph.right > placed.glyph.left; }

// In whole pixels.
InkBox ink_box(const TypeLine& line, double size) {
    InkBox box;
    for (const PlacedGlyph& placed : line.glyphs) {
        if (!has_ink(placed)) continue;
        box.left = std::min(box.left, std::floor((placed.x + placed.glyph.left * placed.scale) * size));
        box.right = std::max(box.right, std::ceil((placed.x + placed.glyph.right * placed.scale) * size));
        box.bottom = std::min(box.bottom, std::floor((placed.y + placed.glyph.bottom * placed.scale) * size));
        box.top = std::max(box.top, std::ceil((placed.y + placed.glyph.top * placed.scale) * size));
    }
    return box;
}

using OwnedGlyph = std::unique_ptr<FT_GlyphRec, void (*)(FT_Glyph)>;

// Unhinted, so that it has the same shape at any size. The line's origin goes to (x, y).
OwnedGlyph outline_in_pixels(const PlacedGlyph& placed, double size, double x, double y) {
    if (!load_outline(placed.glyph)) throw std::runtime_error("a font's file can no longer be read");
    FT_Glyph copy = nullptr;
    check_freetype(FT_Get_Glyph(placed.glyph.face->glyph, &copy));
    OwnedGlyph outline(copy, FT_Done_Glyph);
    const FT_Fixed scale = std::lround(placed.scale * size * subpixels / placed.glyph.face->units_per_EM * 0x10000);
    FT_Matrix matrix{scale, 0, 0, scale};
    FT_Vector shift{std::lround((x + placed.x * size) * subpixels), std::lround((y + placed.y * size) * subpixels)};
    check_freetype(FT_Glyph_Transform(copy, &matrix, &shift));
    return outline;
}

OwnedGlyph rim_of(FT_Library library, FT_Glyph glyph, double reach) {
    FT_Stroker made = nullptr;
    check_freetype(FT_Stroker_New(library, &made));
    const std::unique_ptr<FT_StrokerRec_, void (*)(FT_Stroker)> stroker(made, FT_Stroker_Done);
    FT_Stroker_Set(made, std::lround(reach * subpixels), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
    check_freetype(FT_Glyph_Stroke(&glyph, made, 0));  // Points `glyph` at a new one.
    return {glyph, FT_Done_Glyph};
}

}  // namespace

std::uint32_t inked_pixel(const Color& ink, double ink_cover, const Color& halo, double halo_cover, double opacity) {
    const double cover = ink_cover + (1 - ink_cover) * halo_cover;
    if (cover <= 0) return 0;
    const Color color = glm::mix(halo, ink, ink_cover / cover);
    const auto level = [](double value) { return static_cast<std::uint32_t>(std::lround(255 * value)); };
    return level(color.r) | level(color.g) << 8 | level(color.b) << 16 | level(cover * opacity) << 24;
}

Lettering typeset(std::string_view text, const TypeStyle& style) {
    if (text.empty() || !(style.size > 0)) return {};
    TypeCase& type_case = TypeCase::shared();
    const std::lock_guard lock(type_case.mutex);
    const TypeLine line = set_line(read_markup(text), type_case.typeface(style.font));
    const InkBox box = ink_box(line, style.size);
    if (box.left > box.right) return {};

    const double reach = style.halo ? halo_reach * style.size : 0;
    const double margin = std::ceil(reach);
    const double width = box.right - box.left + 2 * margin;
    const double height = box.top - box.bottom + 2 * margin;
    if (std::max(width, height) > most_lettering_side || width * height > most_lettering_pixels) {
        throw InputError(fmt::format("the label {} would take {:.0f}x{:.0f} pixels; shorten it, or lower type_size",
                                     in_quotes(text), width, height));
    }
    Lettering lettering{.width = static_cast<int>(width),
                        .height = static_cast<int>(height),
                        .margin = static_cast<int>(margin),
                        .baseline = static_cast<int>(box.top + margin)};
    Coverage ink(lettering.width, lettering.height);
    Coverage halo = ink;
    for (const PlacedGlyph& placed : line.glyphs) {
        if (!has_ink(placed)) continue;
        const OwnedGlyph outline = outline_in_pixels(placed, style.size, margin - box.left, margin - box.bottom);
        ink.add(type_case.library(), outline.get());
        if (style.halo) halo.add(type_case.library(), rim_of(type_case.library(), outline.get(), reach).get());
    }
    std::vector<std::uint32_t> pixels(std::size_t(lettering.width) * lettering.height);
    for (std::size_t i = 0; i < pixels.size(); ++i)
        pixels[i] = inked_pixel(style.color, ink.at(i), style.halo.value_or(style.color), halo.at(i), style.opacity);
    lettering.pixels = std::make_shared<const std::vector<std::uint32_t>>(std::move(pixels));
    return lettering;
}

std::vector<std::string> type_warnings(const std::vector<std::string>& texts, const std::string& font) {
    if (texts.empty()) return {};
    TypeCase& type_case = TypeCase::shared();
    const std::lock_guard lock(type_case.mutex);
    Typeface& typeface = type_case.typeface(font);
    std::vector<std::string> warnings;
    if (!font.empty() && !is_generic_family(font) && !typeface.first_choice().is_of_family(font)) {
        warnings.push_back(fmt::format("The font {} is not installed, so the text is set in {}.", in_quotes(font),
                                       typeface.first_choice().family()));
    }
    std::set<char32_t> missing;
    for (const std::string& text : texts) missing.merge(set_line(read_markup(text), typeface).missing);
    if (!missing.empty()) {
        const char32_t first = *missing.begin();
        const std::string others = missing.size() > 1 ? fmt::format(" or {} more", missing.size() - 1) : "";
        warnings.push_back(fmt::format("No installed font has the character {} (U+{:04X}){}, so a label shows a box.",
                                       in_quotes(to_utf8(first)), static_cast<std::uint32_t>(first), others));
    }
    return warnings;
}

}  // namespace zeroset
