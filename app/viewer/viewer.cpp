#include "app/viewer/viewer.hpp"

#include <future>
#include <utility>

#include "app/viewer/panels/interface.hpp"
#include "app/viewer/panels/report.hpp"

namespace zeroset::viewer {
namespace {

// The interface is laid out at every tick, but the window is drawn only when that or the picture differs.
constexpr double lively_tick = 1.0 / 60;
constexpr double lively_time = 1;  // After the last change: long enough for tooltips and steps of the history.
constexpr double idle_tick = 0.5;  // Often enough to notice that the file has changed.

// An export is finished first, and one that fails keeps the window open for its message.
bool should_end(Interface& ui) {
    Session& session = ui.session;
    const bool asked = ui.window.take_request_to_close() || QuitSignals::received();
    if (session.chores.running() != Chores::Kind::exporting) {
        return asked || (std::exchange(ui.quitting, false) && !session.chores.failed());
    }
    if (asked && !std::exchange(ui.quitting, true)) {
        session.editor.keep_unsaved_work();
        if (QuitSignals::received()) log_line("finishing the export first; the same signal again drops it");
    }
    return false;
}

void run_frames(Window& window, const PixelBuffer& pixels, Session& session, Interface& ui) {
    double changed_at = clock_seconds();
    int presented = -1;
    while (!should_end(ui)) {
        const Input input = window.begin_frame();
        const Situation situation = draw_interface(ui, input);
        const bool interface_changed = window.end_frame();
        session.update(situation);

        const bool changed = interface_changed || input.exposed || session.painter.pictures_shown() != presented;
        if (changed) {
            presented = session.painter.pictures_shown();
            window.present(pixels.texture(), ui.picture_region, session.scene().lighting.background);
        }
        write_report(ui, changed);
        if (changed || input.any) changed_at = clock_seconds();
        const bool lively = session.busy() || clock_seconds() < changed_at + lively_time;
        window.wait(changed ? 0 : lively && situation.picture != Size{} ? lively_tick : idle_tick);
    }
}

void run(const ViewerOptions& options) {
    // Starting CUDA takes as long as all the rest.
    auto starting = std::async(std::launch::async, [&options] { return std::make_unique<Renderer>(options.backend); });
    const Settings settings = load_settings();
    Opened first = open_first(options, settings);
    Window window{options.window_size.value_or(settings.window)};
    const std::unique_ptr<Renderer> renderer = starting.get();
    if (const auto objection = renderer->objection(options.tuning)) throw InputError{*objection};

    const QuitSignals signals;
    PixelBuffer pixels{renderer->info()};
    Session session{options, std::move(first), settings, *renderer, pixels, Window::wake};
    Interface ui{session, window, pixels};
    if (!options.kiosk && (!options.scene_path.empty() || options.formula)) ui.panel = Panel::shape;
    if (options.kiosk) window.suit_fingers();
    window.show();
    window.set_fullscreen(options.kiosk);
    try {
        run_frames(window, pixels, session, ui);
    } catch (...) {
        session.close();
        throw;
    }
    if (!options.window_size) session.settings.window = window.windowed_size();
    session.close();
}

}  // namespace
}  // namespace zeroset::viewer

void zeroset::run_viewer(const ViewerOptions& options) { viewer::run(options); }
