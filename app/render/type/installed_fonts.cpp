#include "app/render/type/installed_fonts.hpp"

#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <span>

#include "app/base/text.hpp"

namespace zeroset {
namespace {

// Empty if the property has no value of this rank.
std::string text_property(const FcPattern* pattern, const char* property, int rank = 0) {
    FcChar8* text = nullptr;
    return FcPatternGetString(pattern, property, rank, &text) == FcResultMatch ? reinterpret_cast<char*>(text) : "";
}

int whole_property(const FcPattern* pattern, const char* property) {
    int value = 0;
    FcPatternGetInteger(pattern, property, 0, &value);
    return value;
}

// As fontconfig compares them.
std::string family_key(const std::string& name) {
    std::string key = lower_case(name);
    std::erase(key, ' ');
    return key;
}

}  // namespace

InstalledFont::InstalledFont(FcPattern* pattern) : pattern_(pattern, FcPatternDestroy) { FcPatternReference(pattern); }

std::string InstalledFont::path() const { return text_property(pattern_.get(), FC_FILE); }
int InstalledFont::index() const { return whole_property(pattern_.get(), FC_INDEX); }
std::string InstalledFont::family() const { return text_property(pattern_.get(), FC_FAMILY); }
std::string InstalledFont::format() const { return text_property(pattern_.get(), FC_FONTFORMAT); }
bool InstalledFont::is_slanted() const { return whole_property(pattern_.get(), FC_SLANT) != FC_SLANT_ROMAN; }

bool InstalledFont::is_of_family(const std::string& name) const {
    for (int rank = 0;; ++rank) {
        const std::string own = text_property(pattern_.get(), FC_FAMILY, rank);
        if (own.empty()) return false;
        if (family_key(own) == family_key(name)) return true;
    }
}

bool InstalledFont::covers(std::u32string_view characters) const {
    FcCharSet* set = nullptr;
    return FcPatternGetCharSet(pattern_.get(), FC_CHARSET, 0, &set) == FcResultMatch &&
           std::ranges::all_of(characters, [set](char32_t c) { return FcCharSetHasChar(set, c); });
}

InstalledFonts::InstalledFonts() {
    if (FcConfig* config = FcInitLoadConfigAndFonts()) config_.reset(config, FcConfigDestroy);
}

std::vector<InstalledFont> InstalledFonts::nearest_to(const std::string& name) const {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted{
        FcNameParse(reinterpret_cast<const FcChar8*>(name.c_str())), FcPatternDestroy};
    if (!config_ || !wanted || !FcConfigSubstitute(config_.get(), wanted.get(), FcMatchPattern)) return {};
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> sorted{
        FcFontSort(config_.get(), wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy};
    if (!sorted) return {};
    std::vector<InstalledFont> fonts;
    for (FcPattern* each : std::span{sorted->fonts, static_cast<std::size_t>(sorted->nfont)}) {
        FcBool outline = FcFalse;
        FcPatternGetBool(each, FC_OUTLINE, 0, &outline);
        if (outline) fonts.emplace_back(each);
    }
    return fonts;
}

bool is_generic_family(std::string_view family) {
    return family == "serif" || family == "sans-serif" || family == "sans" || family == "monospace";
}

std::string escaped_family(std::string_view family) {
    std::string escaped;
    for (const char c : family) {
        if (c == '\\' || c == '-' || c == ':' || c == ',') escaped += '\\';
        if (c != '\0') escaped += c;
    }
    return escaped;
}

}  // namespace zeroset
