#pragma once

#include "app/api/study.hpp"
#include "app/viewer/core/worker.hpp"

namespace zeroset::viewer {

enum class Whereabouts {
    unknown,  // Also of a hidden surface, or a constant.
    inside,   // Some of it is in the clip region.
    outside,
    nowhere,  // No real point was found.
};

// Finds out, in the background, which surfaces miss the clip region.
class Scout {
public:
    explicit Scout(const Wake& wake) : worker_{wake, Worker::Priority::background} {}
    // `built` holds the model of `scene`. Starts work only if it is `wanted`.
    void follow(const Study& built, const Scene& scene, bool wanted);

    bool busy() const { return worker_.busy(); }
    Whereabouts whereabouts(int surface) const;

private:
    Scene basis_;
    std::optional<std::vector<Whereabouts>> found_;  // Empty from the start of the work until its end.
    Worker worker_;
};

}  // namespace zeroset::viewer
