#include "app/viewer/core/editor.hpp"

#include <utility>

#include "app/api/framing.hpp"
#include "app/api/open.hpp"
#include "app/api/staleness.hpp"
#include "app/formats/save.hpp"
#include "app/viewer/core/drafts.hpp"

namespace zeroset::viewer {
namespace {

constexpr double build_patience = 0.008;  // So that a quick formula is drawn in the frame that it was typed in.
constexpr double step_pause = 0.7;        // Keystrokes and wheel clicks closer than this are undone together.
constexpr double draft_pause = 2;
constexpr double watch_period = 0.4;

}  // namespace

Editor::Editor(Opened first, bool files, Settings& settings, Notices& notices, const Wake& wake)
    : document{first.document},
      files_{files},
      settings_{settings},
      notices_{notices},
      history_{document},
      builder_{wake},
      seen_{std::move(first.document)},
      opener_{wake} {
    welcome({document, std::move(first.built), std::move(first.warnings)});
}

void Editor::update(const std::function<Scene()>& live_scene, bool gesturing) {
    if (!gesturing) watch_file();
    run_opener();
    build(live_scene);
    start_framing();
    end_step(gesturing);
}

void Editor::open(const std::string& path) {
    if (files_) start_opening([path](const OpenOptions& how) { return open_file(path, how); }, &Editor::replace);
}

void Editor::open_example(const std::string& path) {
    start_opening([path](const OpenOptions& how) { return viewer::open_example(path, how); }, &Editor::replace);
}

void Editor::open_text(const std::string& text) {
    start_opening([text](const OpenOptions& how) { return viewer::open_text(text, how); }, &Editor::replace);
}

void Editor::open_draft(const std::string& path) {
    if (files_) start_opening([path](const OpenOptions&) { return Opened{restore_draft(path)}; }, &Editor::replace);
}

void Editor::start_opening(const Opener& opener, void (Editor::*deliver)(Opened)) {
    opener_.cancel();
    next_job_ = [this, opener, deliver](const std::stop_token& stop) {
        return [this, deliver, opened = opener({.stop = stop})] { (this->*deliver)(opened); };
    };
}

void Editor::run_opener() {
    notices_.attempt([this] { opener_.poll(); });
    if (next_job_ && !opener_.busy()) opener_.start(std::exchange(next_job_, {}));
}

void Editor::replace(Opened opened) {
    notices_.clear();
    keep_unsaved_work();
    history_.record(document);
    document = std::move(opened.document);
    history_.record(document);
    seen_ = document;
    to_frame_.reset();
    welcome(opened);
}

void Editor::welcome(const Opened& opened) {
    if (opened.built) builder_.adopt(opened.built);
    for (const Warning& warning : opened.warnings) notices_.warn(warning.to_string());
    if (!document.origin->draft.empty()) notices_.tell("Your unsaved work is restored.");
    if (!document.origin->path.empty()) settings_.note_recent(document.origin->path);
}

void Editor::watch_file() {
    Origin& origin = *document.origin;
    if (!files_ || origin.path.empty() || busy() || clock_seconds() < watched_at_ + watch_period) return;
    watched_at_ = clock_seconds();
    const auto stamp = stamp_of(origin.path);
    if (!stamp || stamp == origin.stamp) return;
    origin.stamp = stamp;
    start_opening([path = origin.path](const OpenOptions& how) { return open_file(path, how); }, &Editor::reload);
}

void Editor::reload(Opened opened) {
    if (opened.document.origin->path != document.origin->path) return;
    // Someone who edits the file beside the window wants to keep looking from where they are.
    const std::optional<Scene>& saved = document.origin->saved;
    if (saved && saved->camera == opened.document.scene.camera) opened.document.scene.camera = document.scene.camera;
    replace(std::move(opened));
    notices_.tell(name_of(document.origin->path) +
                  " changed on disk, and is reloaded. Undo brings back what was here.");
}

void Editor::build(const std::function<Scene()>& live_scene) {
    const auto collect = [this](double patience) {
        if (!builder_.poll(patience)) return;
        const Built& built = *builder_.built();
        if (same_formulas(built.study.scene, document.scene)) {
            set_provisional(document.scene, document.provisional, built.provisional);
        }
    };
    collect(0);
    if (builder_.follow(live_scene(), document.provisional)) collect(build_patience);
}

void Editor::frame() { to_frame_ = document.scene; }

void Editor::start_framing() {
    if (!to_frame_ || builder_.busy() || opener_.busy()) return;
    const bool wanted = same_formulas(*to_frame_, document.scene) && builder_.built() && !builder_.mistake();
    to_frame_.reset();
    if (!wanted) return;
    opener_.start([this, from = document, built = builder_.built()->study](const std::stop_token& stop) {
        Study study = built;
        study.scene = with_formulas_of(from.scene, built.scene);  // While a sweep plays, the moment that shows.
        const bool found = frame_scene(study, stop);
        return [this, origin = from.origin, framed = study.scene, found] {
            if (document.origin != origin || !same_formulas(document.scene, framed)) return;
            document.scene.clip.center = framed.clip.center;
            document.scene.clip.radius = framed.clip.radius;
            document.home = document.scene.camera = framed.camera;
            if (!found) notices_.tell("No real point of this surface was found.");
        };
    });
}

void Editor::end_step(bool gesturing) {
    const double now = clock_seconds();
    if (gesturing && !gesturing_) history_.record(seen_);
    if (document != seen_) {
        seen_ = document;
        changed_at_ = now;
        step_ends_at_ = now + step_pause;
    }
    if (std::exchange(gesturing_, gesturing)) step_ends_at_ = now;
    if (gesturing || busy()) return;
    if (now >= step_ends_at_) history_.record(document);
    if (now >= changed_at_ + draft_pause && drafted_at_ < changed_at_) {
        drafted_at_ = now;
        keep_unsaved_work();
    }
}

void Editor::travel(void (History::*step)(Document&)) {
    const Document before = document;
    (history_.*step)(document);
    seen_ = document;
    changed_at_ = clock_seconds();
    if (document.origin == before.origin) return;
    keep_unsaved_work(before);
    // Going back to before a reload must not set off the same reload again.
    Origin& origin = *document.origin;
    if (!origin.path.empty() && origin.path == before.origin->path) {
        origin.stamp = before.origin->stamp;
        origin.saved = before.origin->saved;
    }
}

bool Editor::can_save() {
    if (builder_.mistake()) notices_.warn("Not saved, for it would not open again: " + builder_.mistake()->cause);
    return files_ && !builder_.mistake();
}

bool Editor::save() {
    const std::string path = document.origin->path;
    if (!can_save()) return true;
    if (path.empty()) return false;
    bool needs_new_name = false;
    notices_.attempt([&] {
        needs_new_name = save_scene(document.scene, path) == SaveResult::needs_new_name;
        if (!needs_new_name) note_saved(path);
    });
    if (needs_new_name)
        notices_.tell("Saving over " + name_of(path) + " would lose something in it. Choose a new name.");
    return !needs_new_name;
}

void Editor::save_as(const std::string& path) {
    if (!can_save()) return;
    notices_.attempt([&] {
        const bool own_file = path == document.origin->path;
        if (!own_file || save_scene(document.scene, path) != SaveResult::saved) save_scene_as(document.scene, path);
        note_saved(path);
    });
}

void Editor::note_saved(const std::string& path) {
    Origin& origin = *document.origin;
    origin.path = path;
    origin.example.clear();
    origin.stamp = stamp_of(path);
    origin.saved = document.scene;
    settings_.note_recent(path);
    notices_.tell("Saved " + path);
    keep_unsaved_work();
}

void Editor::keep_unsaved_work(const Document& which) {
    if (!files_) return;
    notices_.attempt([&which] { keep_draft(which); });
    settings_.draft = document.origin->draft;
}

}  // namespace zeroset::viewer
