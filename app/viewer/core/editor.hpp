#pragma once

#include <functional>
#include <string>

#include "app/api/open.hpp"
#include "app/viewer/core/framer.hpp"
#include "app/viewer/core/notices.hpp"
#include "app/viewer/core/opening.hpp"

namespace zeroset::viewer {

// The document's life: opening, framing, undoing, saving and reloading. Failures become notices.
class Editor {
public:
    // Without `files`, as in a kiosk, nothing is written and only examples are read.
    Editor(Opened first, bool files, Settings& settings, Notices& notices, const Wake& wake);

    // Call once a frame, with the scene that should be drawn: the document's, or a moment of its animation.
    // No step of the history ends while a gesture goes on.
    void update(const std::function<Scene()>& live_scene, bool gesturing);

    void open(const std::string& path);
    void open_example(const std::string& path);
    void open_text(const std::string& text);
    void open_draft(const std::string& path);
    void open_new() { replace(viewer::open_new()); }
    void start_over(const Opened& first);  // With nothing to undo or redo.
    void forget_history() { history_ = History{document}; }
    void frame() { framer_.request(); }
    void undo() { travel(&History::undo); }
    void redo() { travel(&History::redo); }
    bool can_undo() const { return history_.can_undo(document); }
    bool can_redo() const { return history_.can_redo(document); }
    bool can_save();            // If not, a notice says why.
    [[nodiscard]] bool save();  // Returns false if the scene needs a new name.
    void save_as(const std::string& path);
    void keep_unsaved_work() { keep_unsaved_work(document); }

    const Builder& builder() const { return builder_; }
    const Framer& framer() const { return framer_; }
    bool busy() const { return opener_.busy() || next_job_ || builder_.busy() || framer_.busy(); }
    bool opening_slowly() const { return opener_.busy() && opener_.age() > 0.2; }

    Document document;

private:
    using Opener = std::function<Opened(const OpenOptions&)>;
    void start_opening(const Opener& opener, void (Editor::*deliver)(Opened));
    void replace(Opened opened);
    void reload(Opened opened);
    void welcome(const Opened& opened);
    void run_opener();
    void build(const std::function<Scene()>& live_scene);
    void update_sliders();
    void watch_file();
    void end_step(bool gesturing);
    void travel(void (History::*step)(Document&));
    void note_saved(const std::string& path);
    void keep_unsaved_work(const Document& which);

    bool files_;
    Settings& settings_;
    Notices& notices_;
    History history_;
    Builder builder_;
    Framer framer_;
    Document seen_;  // At the last update.
    bool gesturing_ = false;
    double changed_at_ = 0;
    double step_ends_at_ = 0;
    double drafted_at_ = 0;
    double watched_at_ = 0;
    Worker::Job next_job_;
    Worker opener_;
};

}  // namespace zeroset::viewer
