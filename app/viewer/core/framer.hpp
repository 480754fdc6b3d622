#pragma once

#include "app/viewer/core/builder.hpp"
#include "app/viewer/core/document.hpp"
#include "app/viewer/core/notices.hpp"

namespace zeroset::viewer {

// Fits a document's clip region and camera to its surfaces, in the background: on request, and at each change for as
// long as the frame follows. A typed formula is fitted closely. A slider moves the frame only once the surface outgrows
// it or gets small, or else a growing ball would always look the same. The ranges of a pasted plot are part of
// its formula, so new ones move the frame even if it does not follow.
class Framer {
public:
    Framer(Document& document, const Builder& builder, Notices& notices, const Wake& wake);

    void request();              // As soon as the present formulas are built, unless they change first.
    void accept();               // The document has been replaced, and has the frame that it should have.
    void update(bool sweeping);  // While an animation sweeps a slider, the frame keeps still.

    bool busy() const { return worker_.busy() || requested_; }
    int moves() const { return moves_; }  // How often it has changed the frame.
    // The builder's result, or the one before while a frame for the new one is only a moment away.
    const std::shared_ptr<const Built>& to_show() const;

private:
    enum class Reason { request, typing, slider };
    std::optional<Reason> reason_to_frame(bool sweeping);
    void start(Reason reason);
    void apply(Reason reason, Scene framed, bool found);

    Document& document_;
    const Builder& builder_;
    Notices& notices_;
    Scene basis_;  // What the frame was last chosen for.
    std::optional<Scene> requested_;
    std::shared_ptr<const Built> framed_;
    std::optional<PlotBox> ranges_;  // Those that the frame was last chosen for, if `knows_ranges_`.
    bool knows_ranges_ = false;
    bool wanted_ = false;  // The running job's result.
    bool quick_ = true;    // The last job was.
    int moves_ = 0;
    Worker worker_;
};

}  // namespace zeroset::viewer
