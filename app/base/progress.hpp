#pragma once

#include <functional>
#include <stop_token>

namespace zeroset {

// How long work is watched and ended. `report` is called on the working thread.
struct Progress {
    std::function<void(double fraction)> report = {};
    std::stop_token stop = {};  // Ends the work by throwing Cancelled.

    // Reports, and throws Cancelled if the work should end.
    void reach(double fraction) const;
    // For step `index` of `count` equal ones. The result refers to this object.
    Progress step(int index, int count) const;
};

}  // namespace zeroset
