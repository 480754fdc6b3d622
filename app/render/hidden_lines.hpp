#pragma once

#include <functional>

#include "app/render/ink.hpp"

namespace zeroset {

// Even dashes need each line whole. So hidden lines are found once for a view, in a survey of the whole picture at a
// modest size, and are then the same for every pass and band, and for every larger size.
class HiddenLines {
public:
    // Casts all layers of a frame, and returns their edges in the back end's memory.
    using Survey = std::function<const Cracks*(const Frame& frame)>;

    // Gives `ink` the dashes of this frame, if it asks for any.
    void add_to(Inking& ink, const Frame& frame, Backend& backend, const Survey& survey);

private:
    // All that the dashes depend on.
    struct Subject {
        std::uint64_t geometry;
        Size size;
        Transform transform;
        Clip clip;
        Camera camera;
        unsigned clear_surfaces, unseen_surfaces;
        float width;
        bool operator==(const Subject&) const = default;
    };

    void find_dashes(const Inking& ink, const Frame& frame, Backend& backend, const Survey& survey);

    std::optional<Subject> subject_;
    std::vector<Cracks> cracks_;
    std::vector<PageSegment> dashes_;
    PageSegment* uploaded_ = nullptr;
};

}  // namespace zeroset
