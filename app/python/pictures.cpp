// Pictures and films.
#include <unistd.h>

#include <map>

#include "app/api/bands.hpp"
#include "app/formats/png/writer.hpp"
#include "app/formats/toml/writer.hpp"
#include "app/python/bindings.hpp"
#include "app/render/autotune.hpp"

namespace zeroset::python {
namespace {

using Pixels = nb::ndarray<const std::uint8_t, nb::shape<-1, -1, 4>, nb::c_contig, nb::device::cpu>;

struct Drawing {
    PictureOptions options;
    BackendChoice backend;
};

// Starting CUDA takes as long as a thousand frames, so renderers are kept, and lent to one call at a time.
class Loan {
public:
    // With the GIL, which guards the store.
    explicit Loan(BackendChoice choice) : idle_(idle(choice)) {
        if (idle_.empty()) {
            without_gil([&] { renderer = std::make_unique<Renderer>(choice); });
        } else {
            renderer = std::move(idle_.back());
            idle_.pop_back();
        }
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() { idle_.push_back(std::move(renderer)); }

    PictureOptions tuned(PictureOptions options) const {
        options.tuning = with_remembered_tuning(*renderer);
        return options;
    }

    std::unique_ptr<Renderer> renderer;

private:
    using Renderers = std::vector<std::unique_ptr<Renderer>>;

    // Never destroyed: at exit CUDA may be gone, and after a fork the renderers' threads are.
    static Renderers& idle(BackendChoice choice) {
        static auto* const store = new std::map<std::pair<pid_t, BackendChoice>, Renderers>;
        return (*store)[{getpid(), choice}];
    }

    Renderers& idle_;
};

template <class Value>
std::function<void(std::span<const Value>)> collect(std::vector<Value>& all, std::size_t count) {
    all.reserve(count);
    return [&all](std::span<const Value> rows) { all.insert(all.end(), rows.begin(), rows.end()); };
}

ExportReport draw_into(EditedScene& scene, const Loan& loan, const Drawing& drawing, const BandSinks& sinks,
                       const Stop& stop) {
    return study_without_gil(scene, [&](const Study& study) {
        return draw_bands(*loan.renderer, study, loan.tuned(drawing.options), sinks, {.stop = stop.get_token()});
    });
}

nb::object draw_pixels(EditedScene& scene, const Drawing& drawing, const Stop& stop) {
    const Loan loan(drawing.backend);
    check_options(*loan.renderer, drawing.options);
    const std::size_t width = drawing.options.size.width;
    const std::size_t height = drawing.options.size.height;
    std::vector<std::uint32_t> pixels;
    const ExportReport report = draw_into(scene, loan, drawing, {.pixels = collect(pixels, width * height)}, stop);
    return nb::make_tuple(array_of<std::uint8_t>(std::move(pixels), {height, width, 4}), report.unsettled_pixels,
                          loan.renderer->info().cuda ? "cuda" : "cpu", messages_of(report.warnings()));
}

nb::object draw_maps(EditedScene& scene, const Drawing& drawing, const Stop& stop) {
    const Loan loan(drawing.backend);
    check_options(*loan.renderer, drawing.options);
    const std::size_t width = drawing.options.size.width;
    const std::size_t height = drawing.options.size.height;
    std::vector<double> depth;
    std::vector<float> normals;
    draw_into(scene, loan, drawing,
              {.depth = collect(depth, width * height), .normals = collect(normals, 3 * width * height)}, stop);
    return nb::make_tuple(array_of<double>(std::move(depth), {height, width}),
                          array_of<float>(std::move(normals), {height, width, 3}));
}

nb::list write_animation(EditedScene& scene, const Animation& animation, const Drawing& drawing, const nb::bytes& path,
                         const Stop& stop) {
    const Loan loan(drawing.backend);
    const ExportReport report = study_without_gil(scene, [&, name = path_of(path)](const Study& study) {
        return export_animation(*loan.renderer, study, animation, name, loan.tuned(drawing.options),
                                {.stop = stop.get_token()});
    });
    return messages_of(report.warnings());
}

Size size_of(const Pixels& pixels) { return {static_cast<int>(pixels.shape(1)), static_cast<int>(pixels.shape(0))}; }

std::span<const std::uint32_t> rows_of(const Pixels& pixels) {
    return {reinterpret_cast<const std::uint32_t*>(pixels.data()), pixels.size() / 4};
}

nb::bytes encode_png(const EditedScene& scene, const Pixels& pixels, bool with_alpha) {
    const std::string toml = to_toml(scene.opened().scene, size_of(pixels));
    std::string png;
    PngWriter writer([&png](std::string_view bytes) { png += bytes; }, size_of(pixels), with_alpha, toml);
    without_gil([&] { writer.write_rows(rows_of(pixels)); });
    return nb::bytes(png.data(), png.size());
}

void write_picture(const EditedScene& scene, const Pixels& pixels, bool with_alpha, const nb::bytes& path,
                   const Stop& stop) {
    const Size size = size_of(pixels);
    const std::string toml = to_toml(scene.opened().scene, size);
    without_gil([&, name = path_of(path)] {
        constexpr int rows_at_once = 256;
        const PictureFormat format = required_picture_format(name);
        const Progress progress{.stop = stop.get_token()};
        AtomicFile file(name, AtomicFile::Sync::leave_to_system);
        const RowSink write_rows = start_picture(file, format, size, with_alpha, toml);
        for (std::span<const std::uint32_t> rest = rows_of(pixels); !rest.empty();) {
            const std::size_t count = std::min<std::size_t>(rest.size(), rows_at_once * size.width);
            write_rows(rest.first(count));
            rest = rest.subspan(count);
            progress.reach(0);
        }
        file.commit();
    });
}

std::tuple<bool, std::string, std::string> describe_backend(BackendChoice choice, const Stop&) {
    const Loan loan(choice);
    const BackendInfo& info = loan.renderer->info();
    return {info.cuda, info.device, info.fallback_reason};
}

}  // namespace

void bind_pictures(nb::module_& module) {
    nb::enum_<BackendChoice>(module, "Backend")
        .value("auto", BackendChoice::automatic)
        .value("cuda", BackendChoice::cuda)
        .value("cpu", BackendChoice::cpu);
    const nb::class_<Drawing> drawing_type(module, "Drawing");
    module.def("drawing", [](Sides sides, int samples, bool transparent, BackendChoice backend) {
        return Drawing{{.size = {sides[0], sides[1]}, .samples = samples, .transparent = transparent}, backend};
    });
    const nb::class_<Animation> animation_type(module, "Animation");
    module.def("animation", [](bool turntable, const std::vector<std::tuple<std::string, double, double>>& sweeps,
                               int frames, int frames_per_second) {
        Animation animation{.turntable = turntable, .frames = frames, .frames_per_second = frames_per_second};
        for (const auto& [name, from, to] : sweeps) animation.sweeps.push_back({name, from, to});
        return animation;
    });
    module.def("describe_backend", describe_backend);
    module.def("draw_pixels", draw_pixels);
    module.def("draw_maps", draw_maps);
    module.def("encode_png", encode_png);
    module.def("write_picture", write_picture);
    module.def("write_animation", write_animation);
}

}  // namespace zeroset::python
