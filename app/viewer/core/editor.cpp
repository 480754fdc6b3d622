#include "app/viewer/core/editor.hpp"

#include <algorithm>
#include <utility>

#include "app/api/open.hpp"
#include "app/api/staleness.hpp"
#include "app/formats/save.hpp"
#include "app/viewer/core/drafts.hpp"

namespace zeroset::viewer {
namespace {

constexpr double build_patience = 0.008;  // So that a quick formula is drawn in the frame that it was typed in.
constexpr double step_pause = 0.7;        // Keystrokes and wheel clicks closer than this are undone together.
constexpr double draft_pause = 1;
constexpr double watch_period = 0.4;

}  // namespace

Editor::Editor(Opened first, bool files, Settings& settings, Notices& notices, const Wake& wake)
    : document{first.document},
      files_{files},
      settings_{settings},
      notices_{notices},
      history_{document},
      builder_{wake},
      framer_{document, builder_, notices, wake},
      seen_{std::move(first.document)},
      opener_{wake} {
    welcome({document, std::move(first.built), std::move(first.warnings)});
}

void Editor::update(const std::function<Scene()>& live_scene, bool gesturing) {
    carry_flat_clip(document, seen_.scene);
    if (!gesturing) watch_file();
    run_opener();
    build(live_scene);
    notices_.attempt([&] { framer_.update(!same_model(live_scene(), document.scene)); }, Topic::formulas);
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

void Editor::start_over(const Opened& first) {
    opener_.cancel();
    next_job_ = {};
    replace(first);
    forget_history();
}

void Editor::start_opening(const Opener& opener, void (Editor::*deliver)(Opened)) {
    opener_.cancel();
    next_job_ = [this, opener, deliver](const std::stop_token& stop) {
        return [this, deliver, opened = opener({.stop = stop})] { (this->*deliver)(opened); };
    };
}

void Editor::run_opener() {
    notices_.attempt([this] { opener_.poll(); }, Topic::formulas);
    if (next_job_ && !opener_.busy()) opener_.start(std::exchange(next_job_, {}));
}

void Editor::replace(Opened opened) {
    notices_.clear();
    keep_unsaved_work();
    history_.record(document);
    document = std::move(opened.document);
    history_.record(document);
    seen_ = document;
    framer_.accept();
    welcome(opened);
}

void Editor::welcome(const Opened& opened) {
    if (opened.built) builder_.adopt(opened.built);
    for (const Warning& warning : opened.warnings) notices_.warn(warning.to_string(), Topic::formulas);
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
    if (saved && saved->camera == opened.document.scene.camera) {
        const Scene from_disk = opened.document.scene;
        opened.document.scene.camera = document.scene.camera;
        carry_flat_clip(opened.document, from_disk);
    }
    replace(std::move(opened));
    notices_.tell(name_of(document.origin->path) +
                  " changed on disk, and is reloaded. Undo brings back what was here.");
}

void Editor::build(const std::function<Scene()>& live_scene) {
    if (builder_.poll()) update_sliders();
    if (builder_.follow(live_scene(), document.provisional) && builder_.poll(build_patience)) update_sliders();
}

void Editor::update_sliders() {
    if (!builder_.answers(document.scene)) return;
    std::vector<std::string> names = builder_.mistake() ? document.provisional : builder_.built()->provisional;
    // What was only the start of a word goes. A slider that has been moved keeps its value until the formula is right.
    std::erase_if(names, [this](const std::string& name) {
        return !builder_.uses(name) && std::ranges::count(document.scene.parameters, Parameter{name}) > 0;
    });
    set_provisional(document.scene, document.provisional, names);
}

void Editor::end_step(bool gesturing) {
    const double now = clock_seconds();
    if (gesturing && !gesturing_) history_.record(seen_);
    if (document != seen_) {
        if (!same_formulas(document.scene, seen_.scene)) notices_.withdraw(Topic::formulas);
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
    if (document == before) return;
    framer_.accept();
    notices_.withdraw(Topic::formulas);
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
    if (builder_.mistake())
        notices_.warn("Not saved, for it would not open again: " + builder_.mistake()->cause, Topic::formulas);
    return files_ && !builder_.mistake();
}

bool Editor::save() {
    const std::string path = document.origin->path;
    if (!can_save()) return true;
    if (path.empty()) return false;
    bool needs_new_name = false;
    notices_.attempt(
        [&] {
            needs_new_name = save_scene(document.scene, path) == SaveResult::needs_new_name;
            if (!needs_new_name) note_saved(path);
        },
        Topic::saving);
    if (needs_new_name)
        notices_.tell("Saving over " + name_of(path) + " would lose something in it. Choose a new name.");
    return !needs_new_name;
}

void Editor::save_as(const std::string& path) {
    if (!can_save()) return;
    notices_.attempt(
        [&] {
            const bool own_file = path == document.origin->path;
            if (!own_file || save_scene(document.scene, path) != SaveResult::saved) save_scene_as(document.scene, path);
            note_saved(path);
        },
        Topic::saving);
}

void Editor::note_saved(const std::string& path) {
    Origin& origin = *document.origin;
    origin.path = path;
    origin.example.clear();
    origin.stamp = stamp_of(path);
    origin.saved = document.scene;
    settings_.note_recent(path);
    notices_.withdraw(Topic::saving);
    notices_.tell("Saved " + path);
    keep_unsaved_work();
}

void Editor::keep_unsaved_work(const Document& which) {
    if (!files_) return;
    const auto keep = [&] {
        keep_draft(which);
        const Settings before = settings_;
        settings_.draft = document.origin->draft;
        settings_.draft_follows = !settings_.draft.empty() && frame_follows(document);
        if (settings_ != before) store_settings(settings_);  // At once, for this run may never reach its end.
    };
    if (notices_.attempt(keep, Topic::draft)) notices_.withdraw(Topic::draft);
}

}  // namespace zeroset::viewer
