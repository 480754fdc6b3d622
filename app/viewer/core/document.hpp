#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/scene/scene.hpp"
#include "app/viewer/core/system.hpp"

namespace zeroset::viewer {

// Where a document came from. Its states in the history all share one, since undoing does not undo a save.
struct Origin {
    std::string path = {};     // Its file, if it has one.
    std::string example = {};  // Or its file in the gallery, which is never written.
    std::optional<FileStamp> stamp = {};
    std::optional<Scene> saved = {};  // As it was opened or last saved.
    std::string draft = {};           // The file that keeps its unsaved changes.
    std::optional<Scene> drafted = {};
    std::optional<FileStamp> draft_stamp = {};  // Tells whether another viewer has written to the draft since.
};

// What moves the frame, which is the clip region and the camera, for as long as the user has moved neither.
enum class Following {
    nothing,     // The scene brought a frame of its own.
    edits,       // An example: its sliders keep the frame, but editing its formula does not.
    everything,  // Formulas and sliders.
};

// What is being edited, as a plain value.
struct Document {
    Scene scene;
    std::vector<std::string> provisional = {};  // Parameters that exist only because a formula names them.
    Camera home = {};                           // Where "Reset view" goes.
    Clip home_clip = {};                        // The clip region that came with `home`.
    Following following = Following::nothing;
    bool borrowed = false;  // Its formula is an example's, or an edit of that.
    std::shared_ptr<Origin> origin = std::make_shared<Origin>();
    bool operator==(const Document&) const = default;
};

// Turning an example around is no change; turning a file's scene is.
bool has_unsaved_changes(const Document& document);
std::string display_name(const Document& document);

void make_home(Document& document);  // Of the present frame.
bool frame_follows(const Document& document);
Clip with_region_of(const Clip& clip, Clip other);  // Its cutting plane and inequalities, in the other's ball or box.

void set_flat(Document& document, bool flat);  // The frame starts afresh, and follows.
// In a flat scene the clip region moves with the camera, so that curves go on wherever the view goes.
void carry_flat_clip(Document& document, const Scene& before);

// An example loses its title and description, which no longer describe it. Where the text is a new formula rather than
// an edit, it also loses all that served the old one, such as sliders and definitions, and the frame follows afresh.
void set_equation(Document& document, int surface, std::string text);
void add_surface(Scene& scene, std::string equation);
void remove_surface(Scene& scene, int index);  // With the curves on it.

// Makes `names` the provisional parameters: new ones start at 1, those that stay keep their values, the rest go.
void set_provisional(Scene& scene, std::vector<std::string>& provisional, const std::vector<std::string>& names);

// `scene`, but with the formulas of `other`, so that it can be drawn with the geometry made from those.
Scene with_formulas_of(Scene scene, const Scene& other);

// Undo and redo. The caller decides what makes a step, by when it records.
class History {
public:
    static constexpr std::size_t most_steps = 200;

    explicit History(Document first) : present_{std::move(first)} {}
    void record(const Document& document);
    bool can_undo(const Document& document) const { return !past_.empty() || document != present_; }
    bool can_redo(const Document& document) const { return !future_.empty() && document == present_; }
    void undo(Document& document) { step(document, past_, future_); }
    void redo(Document& document) { step(document, future_, past_); }

private:
    void step(Document& document, std::vector<Document>& from, std::vector<Document>& to);

    std::vector<Document> past_;
    Document present_;
    std::vector<Document> future_;
};

}  // namespace zeroset::viewer
