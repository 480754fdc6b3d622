#pragma once

#include <atomic>
#include <string>
#include <vector>

#include "app/api/animation.hpp"
#include "app/geometry/mesh/options.hpp"
#include "app/render/autotune.hpp"
#include "app/viewer/core/notices.hpp"
#include "app/viewer/core/painter.hpp"

namespace zeroset::viewer {

// Long work that the user asks for, one piece at a time, with progress.
class Chores {
public:
    enum class Kind { none, exporting, tuning };
    struct ExportedMesh {
        std::string path;
        std::string summary;
        std::vector<std::string> warnings;
    };

    Chores(BackendChoice backend, Notices& notices, const Wake& wake)
        : backend_{backend}, notices_{notices}, worker_{wake} {}

    // Without an animation, exports one picture.
    void start_export(const Scene& scene, const std::optional<Animation>& animation, const std::string& path,
                      const PictureOptions& options);
    void start_mesh(const Scene& scene, const std::string& path, const MeshOptions& options);
    // Sets the block, tile and working degree of `tuning` to the best, and remembers the block for this device.
    void start_autotune(const View& view, Tuning& tuning);
    // For another scene: drops the sweep, and those of its choices in `tuning` that suit one scene only.
    void forget_sweep(Tuning& tuning);
    void cancel() { worker_.cancel(); }
    void update();

    Kind running() const { return worker_.busy() ? kind_ : Kind::none; }
    double progress() const { return progress_; }
    std::optional<double> seconds_left() const;  // Once there is enough to go by.
    bool failed() const { return failed_; }      // The last chore did.
    const std::optional<TuningSweep>& sweep() const { return sweep_; }
    const std::optional<ExportedMesh>& last_mesh() const { return last_mesh_; }

private:
    void start(Kind kind, const std::function<Worker::Delivery(const Progress&)>& work);
    // The work gets a renderer of its own.
    void start_drawing(Kind kind, const std::function<Worker::Delivery(Renderer&, const Progress&)>& work);

    BackendChoice backend_;
    Notices& notices_;
    Kind kind_ = Kind::none;
    std::atomic<double> progress_ = 0;
    bool failed_ = false;
    std::optional<TuningSweep> sweep_;
    std::optional<ExportedMesh> last_mesh_;
    Worker worker_;
};

}  // namespace zeroset::viewer
