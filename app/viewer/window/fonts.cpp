#include "app/viewer/window/fonts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "app/base/paths.hpp"
#include "app/base/unicode.hpp"
#include "app/render/type/installed_fonts.hpp"

namespace zeroset::viewer {
namespace {

constexpr std::array<ImWchar, 21> glyph_ranges{0x0020, 0x017F,  // Latin.
                                               0x0391, 0x03D6,  // Greek.
                                               0x03F5, 0x03F5,  // The other epsilon.
                                               0x0401, 0x045F,  // Cyrillic.
                                               0x2010, 0x203A,  // Punctuation.
                                               0x2070, 0x208E,  // Superscripts and subscripts.
                                               0x2190, 0x2193,  // Arrows.
                                               0x2202, 0x222B,  // Mathematics.
                                               0x2248, 0x2265,  // Relations.
                                               0x22C5, 0x22C5,  // The dot operator.
                                               0};

struct FontRole {
    const char* name;    // In fontconfig's syntax.
    float pixels;        // The height at 96 dots an inch.
    float letter_width;  // That of the first choice, rounded up. A wider font is shrunk to fit the layout.
};

// In the order of Font.
constexpr std::array<FontRole, 6> roles{{{"Inter,sans\\-serif:regular", 17, 0.45F},
                                         {"Inter,sans\\-serif:regular", 15, 0.45F},
                                         {"Inter,sans\\-serif:semibold", 17, 0.46F},
                                         {"DejaVu Sans Mono,monospace:regular", 17, 0.52F},
                                         {"Inter,sans\\-serif:regular", 21, 0.45F},
                                         {"Inter,sans\\-serif:semibold", 27, 0.46F}}};

constexpr std::u32string_view letters = U"az09œ";  // The last rules out fonts of symbols.
constexpr std::u32string_view signs = U"−…·×⁰¹²³⁴⁵⁶⁷⁸⁹";
constexpr std::array<std::string_view, 10> raised_digits{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};

constexpr const char* spare_name = "DejaVu Sans,sans\\-serif:regular";

bool signs_are_missing = false;
std::set<char32_t> noted_characters;  // Those beyond glyph_ranges.
std::size_t loaded_characters = 0;    // Of those.

struct Face {
    std::string path;
    int index = 0;  // Within a collection.
    bool operator==(const Face&) const = default;
};

// Dear ImGui reads uncompressed TrueType and CFF outlines. Of a variable font it reads only the default instance,
// and that only in TrueType.
bool is_readable(const InstalledFont& candidate, std::span<const InstalledFont> installed) {
    const auto is_instance = [](const InstalledFont& each) { return each.index() > 0xFFFF; };
    const std::string path = candidate.path();
    const std::string extension = extension_of(path);
    if (is_instance(candidate)) return false;
    if (extension != ".ttf" && extension != ".otf" && extension != ".ttc") return false;
    return candidate.format() == "TrueType" || std::ranges::none_of(installed, [&](const InstalledFont& each) {
               return is_instance(each) && each.path() == path;
           });
}

// Offers the readable fonts to `take`, nearest to `name` first, until it returns true.
template <class Take>
void offer_faces(const InstalledFonts& fonts, const char* name, const Take& take) {
    const std::vector<InstalledFont> installed = fonts.nearest_to(name);
    for (const InstalledFont& each : installed) {
        if (is_readable(each, installed) && take(each, Face{each.path(), each.index()})) return;
    }
}

// The readable font nearest to `name` that has all of `characters`.
std::optional<Face> find_face(const InstalledFonts& fonts, const char* name, std::u32string_view characters) {
    std::optional<Face> found;
    offer_faces(fonts, name, [&](const InstalledFont& offered, const Face& face) {
        if (offered.covers(characters)) found = face;
        return found.has_value();
    });
    return found;
}

struct Supplement {
    Face face;
    std::vector<ImWchar> ranges;  // As glyph_ranges.
};

// Each noted character comes from the nearest font that has it.
std::vector<Supplement> find_supplements(const InstalledFonts& fonts) {
    std::vector<Supplement> supplements;
    std::set<char32_t> left = noted_characters;
    if (left.empty()) return supplements;
    offer_faces(fonts, spare_name, [&](const InstalledFont& offered, const Face& face) {
        std::vector<ImWchar> ranges;
        std::erase_if(left, [&](char32_t c) {
            if (!offered.covers({&c, 1})) return false;
            ranges.insert(ranges.end(), 2, static_cast<ImWchar>(c));
            return true;
        });
        ranges.push_back(0);
        if (ranges.size() > 1) supplements.push_back({face, std::move(ranges)});
        return left.empty();
    });
    return supplements;
}

bool is_in_glyph_ranges(char32_t c) {
    for (std::size_t i = 0; glyph_ranges[i] != 0; i += 2) {
        if (c >= glyph_ranges[i] && c <= glyph_ranges[i + 1]) return true;
    }
    return false;
}

ImFont* add_face(ImFontAtlas& atlas, const Face& face, float pixels, const ImWchar* ranges, bool merge = false) {
    ImFontConfig config;
    config.FontNo = face.index;
    config.MergeMode = merge;
    config.OversampleH = pixels < 28 ? 2 : 1;  // Large type is sharp without, and would swell the atlas.
    config.RasterizerMultiply = 1.15F;         // Light text on a dark ground looks thin without gamma correction.
    return atlas.AddFontFromFileTTF(face.path.c_str(), std::round(pixels), &config, ranges);
}

// The mean width of a small letter, as a share of the font's height; nothing if the font cannot be read.
std::optional<float> letter_width(const Face& face) {
    static constexpr std::array<ImWchar, 3> range{'a', 'z', 0};
    constexpr float pixels = 32;
    ImFontAtlas atlas;
    ImFont* sample = add_face(atlas, face, pixels, range.data());
    if (!sample || !atlas.Build()) return std::nullopt;
    return sample->CalcTextSizeA(pixels, FLT_MAX, 0, "abcdefghijklmnopqrstuvwxyz").x / (26 * pixels);
}

// The built-in font is drawn for 13 pixels, at which it is as wide as the layout expects.
void add_built_in_font(float scale) {
    ImFontConfig config;
    config.SizePixels = std::round(13 * scale);
    ImGui::GetIO().Fonts->AddFontDefault(&config);
}

}  // namespace

void load_fonts(float scale) {
    const InstalledFonts fonts;
    const auto spare = find_face(fonts, spare_name, signs);
    signs_are_missing = !spare;

    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    static std::vector<Supplement> supplements;  // The atlas points to their ranges.
    supplements = find_supplements(fonts);
    loaded_characters = noted_characters.size();
    for (const FontRole& role : roles) {
        const auto face = find_face(fonts, role.name, letters);
        const auto width = face ? letter_width(*face) : std::nullopt;
        const float pixels =
            scale * role.pixels * std::min(1.0F, role.letter_width / width.value_or(role.letter_width));
        if (!face || !width || !add_face(atlas, *face, pixels, glyph_ranges.data())) add_built_in_font(scale);
        if (spare && spare != face) add_face(atlas, *spare, pixels, glyph_ranges.data(), true);
        for (const auto& [other, ranges] : supplements) add_face(atlas, other, pixels, ranges.data(), true);
    }
    if (signs_are_missing) {
        // A pasted formula is edited as it is, so legible() cannot help with its minus signs.
#if IMGUI_VERSION_NUM < 19200
        atlas.Build();
#endif
        for (const ImWchar dash : {u'−', u'–'}) font(Font::formula)->AddRemapChar(dash, '-');
    }
}

ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }

void note_characters(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const auto [code, length] = character_at(text, at);
        if (code > ' ' && code <= IM_UNICODE_CODEPOINT_MAX && !is_in_glyph_ranges(code)) noted_characters.insert(code);
        at += length;
    }
}

bool fonts_lack_characters() { return noted_characters.size() > loaded_characters; }

std::string legible(std::string_view text) {
    note_characters(text);
    if (!signs_are_missing) return std::string{text};
    std::string plain;
    const auto take = [&text](std::string_view sign) {
        const bool found = text.starts_with(sign);
        if (found) text.remove_prefix(sign.size());
        return found;
    };
    for (bool in_exponent = false; !text.empty();) {
        const auto* digit = std::ranges::find_if(raised_digits, take);
        if (digit != raised_digits.end()) {
            if (!in_exponent) plain += '^';
            plain += static_cast<char>('0' + (digit - raised_digits.begin()));
        } else if (take("−")) {
            plain += '-';
        } else if (take("…")) {
            plain += "...";
        } else {
            plain += text.front();
            text.remove_prefix(1);
        }
        in_exponent = digit != raised_digits.end();
    }
    return plain;
}

}  // namespace zeroset::viewer
