#pragma once

#include <span>
#include <unordered_map>

#include "app/compile/packet.hpp"
#include "app/render/stamp.hpp"
#include "kernels/backend.hpp"
#include "kernels/page/stamps.hpp"

namespace zeroset {

// Puts stamps on a back end's pixels, and keeps their pictures there from frame to frame.
class Stamper {
public:
    // `pixels` are those of `area`, in the back end's memory.
    void stamp(std::span<const Stamp> stamps, const PixelRect& area, std::uint32_t* pixels, Backend& backend,
               const RunOptions& options, FrameStats& stats);

private:
    using Picture = decltype(Stamp::pixels);

    const std::uint32_t* upload_pictures(Backend& backend);
    void stage_new_pictures();
    void sort_into_bins(const PixelRect& area);

    std::vector<const Stamp*> shown_;
    std::unordered_map<Picture, std::size_t> offsets_;  // In the back end's buffer. It keeps their addresses taken.
    std::size_t used_ = 0, capacity_ = 0;               // Of that buffer, in pixels.
    std::vector<std::uint32_t> staged_;
    std::vector<PlacedStamp> placed_;
    std::vector<int> starts_, members_;
    std::vector<StampBin> bins_;
    Packet packet_;
};

}  // namespace zeroset
