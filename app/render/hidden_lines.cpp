#include "app/render/hidden_lines.hpp"

#include <algorithm>
#include <cmath>

#include "app/render/dashes.hpp"

namespace zeroset {
namespace {

constexpr double most_surveyed_side = 1200;  // Of the shorter one.
constexpr double most_surveyed_pixels = 3e6;

Size survey_size(Size size) {
    const double scale = std::min({1.0, most_surveyed_side / std::min(size.width, size.height),
                                   std::sqrt(most_surveyed_pixels / size.width / size.height)});
    const auto side = [&](int pixels) { return std::max(static_cast<int>(std::lround(pixels * scale)), 1); };
    return {side(size.width), side(size.height)};
}

}  // namespace

void HiddenLines::add_to(Inking& ink, const Frame& frame, Backend& backend, const Survey& survey) {
    const Scene& scene = frame.scene;
    const auto is_solid = [&](const Sheet& sheet) { return (ink.clear_surfaces >> sheet.surface & 1) == 0; };
    if (!scene.lighting.hidden_lines || std::ranges::none_of(frame.geometry.sheets, is_solid)) return;
    Subject subject{frame.geometry.serial, frame.size,         scene.transform,     scene.clip,
                    scene.camera,          ink.clear_surfaces, ink.unseen_surfaces, ink.width};
    if (subject_ != subject) {
        subject_.reset();
        find_dashes(ink, frame, backend, survey);
        const std::size_t bytes = dashes_.size() * sizeof(PageSegment);
        uploaded_ = reinterpret_cast<PageSegment*>(backend.reserve(Buffer::dashes, bytes));
        if (bytes > 0) backend.upload(uploaded_, dashes_.data(), bytes);
        subject_ = std::move(subject);
    }
    ink.dashes = uploaded_;
    ink.dash_count = static_cast<int>(dashes_.size());
}

void HiddenLines::find_dashes(const Inking& ink, const Frame& frame, Backend& backend, const Survey& survey) {
    Scene unlit = frame.scene;
    unlit.lighting = {.shading = Lighting::Shading::blank};
    const Size size = survey_size(frame.size);
    const Cracks* found = survey({.scene = unlit,
                                  .geometry = frame.geometry,
                                  .size = size,
                                  .time_stages = frame.time_stages,
                                  .tuning = frame.tuning,
                                  .stop = frame.stop});
    cracks_.resize(std::size_t(size.width) * size.height);
    backend.download(cracks_.data(), found, cracks_.size() * sizeof(Cracks));

    const View<double> small = ViewSpace(unlit, size).view();
    const View<double> large = ViewSpace(unlit, frame.size).view();
    const double scale = small.pixel_at(1.0) / large.pixel_at(1.0);
    const InkPoint shift{static_cast<float>(small.shift_x * scale - large.shift_x),
                         static_cast<float>(small.shift_y * scale - large.shift_y)};
    dashes_.clear();
    for (PagePath& path : trace_hidden_edges(cracks_, size)) {
        for (InkPoint& point : path) point = point * static_cast<float>(scale) + shift;
        add_dashes(path, static_cast<float>(dash_period(ink.width, frame.size)), dashes_);
    }
}

}  // namespace zeroset
