#include "app/viewer/core/session.hpp"

#include <fmt/format.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

#include "app/api/curve_marks.hpp"
#include "app/api/staleness.hpp"
#include "app/base/folders.hpp"
#include "app/render/marks.hpp"
#include "app/scene/page.hpp"
#include "app/scene/validate.hpp"

namespace zeroset::viewer {
namespace {

constexpr double tour_stop_time = 15;
const Animation tour_animation{.turntable = true, .frames = 720};

// For the renderers of exports and thumbnails, which need not look for a GPU that the window did not find.
BackendChoice choice_of(const Renderer& renderer, const ViewerOptions& options) {
    return renderer.info().cuda ? options.backend : BackendChoice::cpu;
}

void append_marks(std::vector<Mark>& marks, const std::vector<Mark>& more) {
    marks.insert(marks.end(), more.begin(), more.end());
}

bool has_bare_parts(const SingularLocus& locus) {
    return std::ranges::any_of(locus.points, &SingularPoint::bare) ||
           std::ranges::any_of(locus.curves, &SingularCurve::has_bare_part);
}

}  // namespace

Session::Session(const ViewerOptions& options, Opened first, Settings remembered, Renderer& drawing, Canvas& canvas,
                 const Wake& wake)
    : kiosk{options.kiosk},
      renderer{drawing},
      settings{std::move(remembered)},
      inspection{with_remembered_tuning(drawing, options.tuning)},
      editor{first, !kiosk, settings, notices, wake},
      singularities{wake},
      curve_finder{wake},
      hover{wake},
      scout{wake},
      gallery{gallery_folder(), choice_of(drawing, options), wake},
      chores{choice_of(drawing, options), notices, wake},
      painter{drawing, canvas, wake},
      first_{std::move(first)},
      user_acted_at_{clock_seconds()} {}

void Session::update(const Situation& situation) {
    const double now = clock_seconds();
    if (kiosk) update_tour(situation.user_acted, now);
    player.update(scene(), now);
    editor.update([this] { return player.live_scene(scene()); }, situation.gesturing || player.flying());
    const bool frame_moved = std::exchange(frame_moves_, editor.framer().moves()) != editor.framer().moves();
    if (frame_moved && view_.geometry) player.glide(view_.scene.camera, now);
    notices.attempt([&] { update_view(situation); }, Topic::formulas);

    const bool timing = chores.running() == Chores::Kind::tuning;  // Nothing else may use the device then.
    painter.pause(timing);
    notices.attempt([this] { paint(); }, Topic::picture);
    notices.attempt([&] { update_scout(situation); }, Topic::formulas);
    notices.attempt([&] { hover.follow(view_, player.playing() ? std::nullopt : situation.pointer); });
    const bool has_picture = painter.refinement().samples() > 0 || painter.at_rest() || player.playing();
    notices.attempt([&] { gallery.update(has_picture && !timing && !situation.gesturing); });
    chores.update();
    notices.expire();
    report_unsettled();
}

void Session::update_view(const Situation& situation) {
    const auto& built = editor.framer().to_show();
    if (!built) return;
    Scene live = with_formulas_of(player.live_scene(scene()), built->study.scene);
    if (const auto fault = find_fault(live)) {
        notices.tell(fault->key + ": " + fault->cause);
        return;
    }
    if (!same_formulas(live, view_.scene)) {
        painter.forget_times();
        chores.forget_sweep(inspection.tuning);
    }
    live.camera = uncropped(player.glided(live.camera), situation.picture);
    live.title.clear();  // Typing these should not restart the picture.
    live.description.clear();
    magnify_pixel_widths(live, situation.line_scale);
    const bool visible = situation.picture.width > 0 && situation.picture.height > 0;
    view_ = {std::move(live), visible ? built->study.geometry() : nullptr, situation.picture};
    view_.show_work = inspection.show_work;
    view_.tuning = inspection.tuning;

    using Need = LocusFinder::Need;
    const bool marking = view_.scene.singular_points != Scene::SingularPoints::hidden;
    const bool exploring = situation.listing_points || marking || inspection.mark_curves;
    Need need = exploring ? Need::everything : view_.scene.parts_without_area ? Need::bare_parts : Need::nothing;
    if (situation.listing_points && inspection.list_everywhere) need = Need::everywhere;
    singularities.follow(built->study, view_.scene, need);
    view_.marks = scene_marks(view_.scene, singularities.locus());
    if (curve_finder.follow(built->study, view_.scene)) notices.warn(std::string(curves_incomplete), Topic::formulas);
    add_curve_marks(view_.scene, curve_finder.curves(), view_.marks);
    append_marks(view_.marks, highlights());
    view_.singular_points = marked_singular_points(view_.scene, singularities.locus());
    label_watch_.follow(view_.scene, singularities.locus(), notices);
}

void Session::paint() {
    try {
        const int pictures = painter.pictures_shown();
        painter.follow(view_);
        if (painter.pictures_shown() != pictures) notices.withdraw(Topic::picture);
    } catch (const GpuLost&) {
        notices.warn(
            fmt::format("The GPU failed ({}), so the CPU draws from now on.", painter.backend().fallback_reason));
    }
}

void Session::update_scout(const Situation& situation) {
    const auto& built = editor.framer().to_show();
    if (!built) return;
    const bool still = !busy() && !situation.gesturing && !editor.builder().mistake();
    scout.follow(built->study, view_.scene, still && (view_.scene.surfaces.size() > 1 || nothing_in_view()));
}

std::vector<Mark> Session::highlights() const {
    return inspection.mark_curves ? singular_curve_marks(singularities.locus()) : std::vector<Mark>{};
}

bool Session::nothing_in_view() const {
    if (!painter.nothing_in_view() || editor.busy() || singularities.busy()) return false;
    if (curve_finder.busy() || !curve_finder.curves().empty()) return false;
    return !view_.scene.parts_without_area || !has_bare_parts(singularities.locus());
}

bool Session::busy() const {
    return editor.busy() || curve_finder.busy() || !painter.at_rest() || player.playing() || player.flying() ||
           player.gliding() || chores.running() != Chores::Kind::none;
}

void Session::report_unsettled() {
    const int count = painter.stats().unsettled_pixels;
    if (!painter.at_rest() || count == reported_unsettled_) return;
    reported_unsettled_ = count;
    if (count > 0) log_line(fmt::format("{} pixels could not be settled at any precision", count));
}

void Session::update_tour(bool user_acted, double now) {
    if (user_acted) {
        user_acted_at_ = now;
        if (touring()) {
            player.stop(scene());
            editor.forget_history();
        }
        tour_stop_ends_.reset();
    }
    if (now < tour_stop_ends_.value_or(user_acted_at_ + settings.tour_after)) return;
    if (touring() && editor.busy()) return;  // The last stop is still being opened.
    touring() ? open_neighbour(1) : start_over();
    tour_stop_ends_ = now + std::min(tour_stop_time, settings.tour_after);
    player.animation = tour_animation;
    if (!player.playing()) player.play(now);
}

void Session::start_over() {
    player = {};
    step_ = {};
    inspection = {inspection.tuning};
    editor.start_over(first_);
    ++visits_;
}

void Session::turn(Size size, Pixel drag) {
    player.stop(scene());
    Camera& camera = scene().camera;
    if (scene().flat) {
        camera = panned(camera, size, drag);
        return;
    }
    camera = settings.keep_z_up ? turned_upright(camera, size, drag) : turned(camera, size, drag);
}

void Session::zoom(double factor, std::optional<Pixel> pointer) {
    player.stop(scene());
    Camera& camera = scene().camera;
    Vec3 anchor = camera.target;
    // One turn of the wheel keeps to one point, though a ray through the same pixel may hit elsewhere further in.
    if (pointer && zoom_ && zoom_->camera == camera && glm::distance(zoom_->pointer, *pointer) < 3) {
        anchor = zoom_->anchor;
    } else if (pointer) {
        View seen = view_;
        seen.scene.camera = uncropped(camera, view_.size);
        anchor = zoom_anchor(seen, singularities.locus(), *pointer);
    }
    const Zoom result = zoomed(camera, scene().clip, view_.size, anchor, factor);
    camera = result.camera;
    if (pointer) zoom_ = ZoomGesture{*pointer, anchor, camera};
    if (result.limit == Zoom::Limit::precision) {
        notices.tell("Zoom stops here: any closer, and the camera's coordinates could not tell pixels apart.");
    }
}

void Session::fly_to(const Vec3& point) {
    player.stop(scene());
    notices.attempt([&] {
        Camera camera = camera_for_point(view_, singularities.locus(), point);
        camera.fit_shorter_side = scene().camera.fit_shorter_side;  // The window's shape is no part of the scene.
        player.fly(scene(), camera, clock_seconds());
    });
}

void Session::open_neighbour(int step) {
    const auto& origin = editor.document.origin;
    const GalleryEntry* entry = gallery.neighbour(step_.from == origin ? step_.to : origin->example, step);
    if (!entry) return;
    step_ = {origin, entry->path};
    editor.open_example(entry->path);
}

void Session::close() {
    if (kiosk) return;
    editor.keep_unsaved_work();
    notices.attempt([this] { store_settings(settings); });
}

}  // namespace zeroset::viewer
