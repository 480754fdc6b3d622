#pragma once

#include "app/api/animation.hpp"
#include "app/api/open.hpp"

namespace zeroset {

// A scene that a program changes key by key. It is valid after every change: one that throws changes nothing.
//
// What neither the source nor a change has fixed is framed, and follows the formulas, the clip region and the camera's
// keys. It does not follow the parameters, so that a sweep keeps its frame and does not pay for framing.
// Errors in formulas come with their excerpts.
class EditedScene {
public:
    EditedScene(LoadedScene loaded, OpenOptions options);

    // Its warnings are those of the last change.
    const OpenedScene& opened() const { return opened_; }

    void set_key(const std::string& setting, const std::stop_token& stop = {});        // As --with takes it.
    void set_parameter(const std::string& setting, const std::stop_token& stop = {});  // As --set takes it.
    void set_camera(const Camera& camera);
    // Frames it anew, from the direction that it is seen from, whatever was fixed.
    void fit(const std::stop_token& stop = {});

    // Goes to the animation's first frame, in a frame that suits all of it. Throws InputError.
    void begin(const Animation& animation, const std::stop_token& stop = {});
    void go_to_frame(const Animation& animation, int frame);  // After begin(), and only once.

private:
    LoadedScene as_source() const;
    void open(LoadedScene loaded, const OpenOptions& options);

    LoadedScene source_;  // For what it fixes. Its scene is not kept up.
    OpenedScene opened_;
};

}  // namespace zeroset
