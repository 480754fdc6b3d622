#include "app/base/progress.hpp"

#include "app/base/cancelled.hpp"

namespace zeroset {

void Progress::reach(double fraction) const {
    if (report) report(fraction);
    if (stop.stop_requested()) throw Cancelled{};
}

Progress Progress::step(int index, int count) const {
    return {[this, index, count](double fraction) { reach((index + fraction) / count); }, stop};
}

}  // namespace zeroset
