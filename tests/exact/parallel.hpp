#pragma once

#include <cstddef>
#include <functional>

namespace zeroset::exact {

// Calls `work` with each index below `count`, on all cores; within another such call, on this thread alone.
// Stops early if it throws, and throws that.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace zeroset::exact
