#pragma once

#include "app/viewer/core/chores.hpp"
#include "app/viewer/core/curve_finder.hpp"
#include "app/viewer/core/editor.hpp"
#include "app/viewer/core/explorer.hpp"
#include "app/viewer/core/gallery.hpp"
#include "app/viewer/core/label_watch.hpp"
#include "app/viewer/core/player.hpp"
#include "app/viewer/core/scout.hpp"

namespace zeroset::viewer {

// What the window tells the session about a frame.
struct Situation {
    Size picture;                       // In the framebuffer's pixels; 0 by 0 while minimised.
    double line_scale = 1;              // The display's scale.
    std::optional<Pixel> pointer = {};  // If it rests over the picture.
    bool gesturing = false;             // A button is held.
    bool user_acted = false;
    bool listing_points = false;
};

// Choices about the picture that are no part of the scene.
struct Inspection {
    Tuning tuning;
    bool show_work = false;
    bool mark_curves = false;
    bool list_everywhere = false;  // The Points panel covers all of projective space.
};

// The whole viewer but its window. Panels edit its plain values, and update() brings all else into line with them.
class Session {
public:
    Session(const ViewerOptions& options, Opened first, Settings remembered, Renderer& drawing, Canvas& canvas,
            const Wake& wake);

    void update(const Situation& situation);
    void close();  // Keeps unsaved work and the settings.

    Scene& scene() { return editor.document.scene; }
    const View& view() const { return view_; }
    std::vector<Mark> highlights() const;
    bool nothing_in_view() const;
    bool busy() const;
    bool touring() const { return tour_stop_ends_.has_value(); }
    int visits() const { return visits_; }  // How often a kiosk has started over.

    void turn(Size size, Pixel drag);  // Freely or with z up, as the settings say. A flat scene slides.
    // Magnifies about what lies under `pointer`, or about the target.
    void zoom(double factor, std::optional<Pixel> pointer);
    void fly_to(const Vec3& point);
    void open_neighbour(int step);  // In the gallery.
    void start_over();              // A kiosk goes back to its first scene, and keeps nothing of its visitor.

    const bool kiosk;
    const Renderer& renderer;
    Settings settings;
    Notices notices;
    Inspection inspection;
    Player player;
    Editor editor;
    LocusFinder singularities;
    CurveFinder curve_finder;
    HoverProbe hover;
    Scout scout;
    Gallery gallery;
    Chores chores;
    Painter painter;

private:
    struct ZoomGesture {
        Pixel pointer;
        Vec3 anchor;
        Camera camera;
    };
    // The last step through the gallery. If its scene has not opened, the next step goes on past it.
    struct GalleryStep {
        std::shared_ptr<Origin> from;
        std::string to;
    };
    void update_view(const Situation& situation);
    void paint();
    void update_scout(const Situation& situation);
    void update_tour(bool user_acted, double now);
    void report_unsettled();

    Opened first_;
    View view_;
    LabelWatch label_watch_;
    std::optional<ZoomGesture> zoom_;
    GalleryStep step_;
    double user_acted_at_;
    std::optional<double> tour_stop_ends_;
    int reported_unsettled_ = 0;
    int frame_moves_ = 0;
    int visits_ = 0;
};

}  // namespace zeroset::viewer
