#include "app/render/stamper.hpp"

#include <algorithm>
#include <numeric>

namespace zeroset {
namespace {

bool touches(const Stamp& stamp, const PixelRect& area) {
    return stamp.width > 0 && stamp.height > 0 && stamp.x < area.x + area.width &&
           stamp.y<area.y + area.height&& long{stamp.x} + stamp.width> area.x && long{stamp.y} + stamp.height > area.y;
}

template <class Visit>
void for_each_stamp_bin(const PixelRect& place, const PixelRect& area, Visit visit) {
    const auto bin_of = [](int pixel, int pixels) { return std::clamp(pixel, 0, pixels - 1) / stamp_bin_size; };
    const int columns = divide_up(area.width, stamp_bin_size);
    const int last_row = bin_of(place.y + place.height - 1 - area.y, area.height);
    const int last_column = bin_of(place.x + place.width - 1 - area.x, area.width);
    for (int row = bin_of(place.y - area.y, area.height); row <= last_row; ++row) {
        for (int column = bin_of(place.x - area.x, area.width); column <= last_column; ++column)
            visit(row * columns + column);
    }
}

}  // namespace

void Stamper::stamp(std::span<const Stamp> stamps, const PixelRect& area, std::uint32_t* pixels, Backend& backend,
                    const RunOptions& options, FrameStats& stats) {
    shown_.clear();
    for (const Stamp& stamp : stamps) {
        if (!touches(stamp, area)) continue;
        if (!stamp.pixels || stamp.pixels->size() != std::size_t(stamp.width) * stamp.height)
            throw std::logic_error("a stamp's pixels do not fit its size");
        shown_.push_back(&stamp);
    }
    if (shown_.empty()) return;

    const std::uint32_t* pictures = upload_pictures(backend);
    placed_.clear();
    for (const Stamp* stamp : shown_)
        placed_.push_back({{stamp->x, stamp->y, stamp->width, stamp->height}, pictures + offsets_.at(stamp->pixels)});
    sort_into_bins(area);

    packet_.clear();
    const auto placed = packet_.add(placed_);
    const auto members = packet_.add(members_);
    const auto bins = packet_.add(bins_);
    std::byte* copy = backend.reserve(Buffer::stamp_tables, packet_.size());
    backend.upload(copy, packet_.data(), packet_.size());
    backend.stamp({area, pixels, placed.in(copy), members.in(copy), bins.in(copy), static_cast<int>(bins_.size())},
                  options, stats);
}

// New pictures go behind the old ones. When there is no room, it starts again with those that are in use.
const std::uint32_t* Stamper::upload_pictures(Backend& backend) try {
    stage_new_pictures();
    if (used_ + staged_.size() > capacity_) {
        offsets_.clear();
        used_ = 0;
        stage_new_pictures();
        capacity_ = std::max(capacity_, 2 * staged_.size());
    }
    auto* pictures = reinterpret_cast<std::uint32_t*>(backend.reserve(Buffer::stamps, capacity_ * sizeof(staged_[0])));
    if (!staged_.empty()) backend.upload(pictures + used_, staged_.data(), staged_.size() * sizeof(staged_[0]));
    used_ += staged_.size();
    return pictures;
} catch (...) {
    offsets_.clear();
    used_ = 0;
    throw;
}

void Stamper::stage_new_pictures() {
    staged_.clear();
    for (const Stamp* stamp : shown_) {
        if (offsets_.try_emplace(stamp->pixels, used_ + staged_.size()).second)
            staged_.insert(staged_.end(), stamp->pixels->begin(), stamp->pixels->end());
    }
}

void Stamper::sort_into_bins(const PixelRect& area) {
    const int columns = divide_up(area.width, stamp_bin_size);
    const int count = columns * divide_up(area.height, stamp_bin_size);
    starts_.assign(count + 1, 0);
    for (const PlacedStamp& stamp : placed_) for_each_stamp_bin(stamp.place, area, [&](int bin) { ++starts_[bin]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    members_.resize(starts_.back());
    for (int i = static_cast<int>(placed_.size()) - 1; i >= 0; --i)
        for_each_stamp_bin(placed_[i].place, area, [&](int bin) { members_[--starts_[bin]] = i; });
    bins_.clear();
    for (int bin = 0; bin < count; ++bin) {
        if (starts_[bin] == starts_[bin + 1]) continue;
        bins_.push_back({area.x + bin % columns * stamp_bin_size, area.y + bin / columns * stamp_bin_size, starts_[bin],
                         starts_[bin + 1]});
    }
}

}  // namespace zeroset
