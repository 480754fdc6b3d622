#include "app/viewer/core/chores.hpp"

#include "app/api/mesh.hpp"

namespace zeroset::viewer {

void Chores::start(Kind kind, const std::function<Worker::Delivery(const Progress&)>& work) {
    if (worker_.busy()) {
        notices_.warn(kind_ == Kind::tuning ? "Autotune is still running." : "An export is still running.",
                      Topic::chore);
        return;
    }
    kind_ = kind;
    progress_ = 0;
    failed_ = false;
    notices_.withdraw(Topic::chore);
    worker_.start([this, work](const std::stop_token& stop) {
        return work({[this](double fraction) { progress_ = fraction; }, stop});
    });
}

void Chores::start_drawing(Kind kind, const std::function<Worker::Delivery(Renderer&, const Progress&)>& work) {
    start(kind, [this, work](const Progress& progress) {
        Renderer renderer{backend_};
        const std::string no_gpu = renderer.info().fallback_reason;
        return [this, no_gpu, deliver = work(renderer, progress)] {
            deliver();
            if (!no_gpu.empty()) notices_.warn("The GPU could not be used (" + no_gpu + "), so the CPU did that.");
        };
    });
}

void Chores::start_export(const Scene& scene, const std::optional<Animation>& animation, const std::string& path,
                          const PictureOptions& options) {
    start_drawing(
        Kind::exporting, [this, scene, animation, path, options](Renderer& renderer, const Progress& progress) {
            const ExportReport report =
                animation ? export_animation(renderer, scene, *animation, path, options, progress)
                          : export_picture(renderer, scene, {.picture = path, .format = required_picture_format(path)},
                                           options, progress);
            return [this, report, path] {
                notices_.tell("Exported " + path);
                for (const std::string& warning : report.warnings()) notices_.warn(warning);
            };
        });
}

void Chores::start_mesh(const Scene& scene, const std::string& path, const MeshOptions& options) {
    start(Kind::exporting, [this, scene, path, options](const Progress& progress) {
        const MeshReport report = export_mesh(scene, path, options, progress);
        const ExportedMesh mesh{path, mesh_summary(report, options), mesh_warnings(report, options, "Fill cavities")};
        return [this, mesh] {
            last_mesh_ = mesh;
            notices_.tell("Exported " + mesh.path);
            for (const std::string& warning : mesh.warnings) notices_.warn(warning);
        };
    });
}

void Chores::start_autotune(const View& view, Tuning& tuning) {
    if (!view.geometry) return;
    start_drawing(Kind::tuning, [this, view, &tuning](Renderer& renderer, const Progress& progress) {
        const TuningSweep sweep = sweep_tunings(renderer, view.scene, *view.geometry, view.size, progress);
        std::string trouble;
        try {
            remember_tuning(renderer, sweep.best);
        } catch (const std::runtime_error& error) {
            trouble = error.what();
        }
        return [this, sweep, trouble, &tuning] {
            sweep_ = sweep;
            tuning = {sweep.best.block_width, sweep.best.block_height, sweep.best.tile_size, sweep.best_degree};
            if (!trouble.empty()) notices_.warn("The best block shape could not be remembered: " + trouble);
        };
    });
}

void Chores::forget_sweep(Tuning& tuning) {
    if (running() == Kind::tuning) cancel();
    if (!sweep_) return;
    if (tuning.tile_size == sweep_->best.tile_size) tuning.tile_size = 0;
    if (tuning.working_degree == sweep_->best_degree) tuning.working_degree = 0;
    sweep_.reset();
}

void Chores::update() {
    const auto poll = [this] {
        if (worker_.poll() != Worker::Outcome::cancelled) return;
        notices_.tell(kind_ == Kind::tuning ? "Autotune was cancelled."
                                            : "The export was cancelled. No file was changed.");
    };
    if (!notices_.attempt(poll, Topic::chore)) failed_ = true;
}

std::optional<double> Chores::seconds_left() const {
    const double done = progress_;
    if (!worker_.busy() || done <= 0 || worker_.age() < 0.5) return std::nullopt;
    return worker_.age() * (1 - done) / done;
}

}  // namespace zeroset::viewer
