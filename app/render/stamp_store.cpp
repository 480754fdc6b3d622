#include "app/render/stamp_store.hpp"

#include <glm/common.hpp>

#include "app/base/input_error.hpp"

namespace zeroset {
namespace {

constexpr double most_kept_pixels = 1 << 22;
constexpr double most_page_pixels = 1 << 27;
constexpr double least_entry_pixels = 64;  // What an entry costs besides its bitmap.
// A dot that moved by whole pixels would jitter. One that is large, in a large picture, can do with them.
constexpr double dot_phases = 4;
constexpr double largest_phased_dot = 100;

}  // namespace

void StampStore::start_page(const std::string& font) {
    if (kept_pixels_ > most_kept_pixels || font != font_) *this = {};
    font_ = font;
    page_pixels_ = 0;
}

void StampStore::charge(int width, int height) {
    const double pixels = static_cast<double>(width) * height + least_entry_pixels;
    kept_pixels_ += pixels;
    page_pixels_ += pixels;
    if (page_pixels_ > most_page_pixels)
        throw InputError("the dots and labels are too large for so many of them; lower type_size or the points' size");
}

Stamp StampStore::dot(const DotStyle& style, glm::dvec2 middle) {
    const double phases = style.diameter > largest_phased_dot ? 1 : dot_phases;
    middle = glm::round(middle * phases) / phases;
    const glm::dvec2 whole = glm::floor(middle);
    const glm::dvec2 phase = middle - whole;
    const Color &color = style.color, &halo = style.halo;
    const Numbers key{
        style.diameter, style.opacity,           color.r, color.g, color.b, halo.r, halo.g, halo.b, phase.x,
        phase.y,        style.hollow ? 1.0 : 0.0};
    auto found = dots_.find(key);
    if (found == dots_.end()) {
        found = dots_.emplace(key, dot_stamp(style, phase)).first;
        charge(found->second.width, found->second.height);
    }
    Stamp stamp = found->second;
    stamp.x += static_cast<int>(whole.x);
    stamp.y += static_cast<int>(whole.y);
    return stamp;
}

Lettering StampStore::lettering(const std::string& text, const TypeStyle& style) {
    const Color &color = style.color, halo = style.halo.value_or(Color(-1));
    const std::pair key{text, Numbers{style.size, style.opacity, color.r, color.g, color.b, halo.r, halo.g, halo.b}};
    auto found = letterings_.find(key);
    if (found == letterings_.end()) {
        found = letterings_.emplace(key, typeset(text, style)).first;
        charge(found->second.width, found->second.height);
    }
    return found->second;
}

}  // namespace zeroset
