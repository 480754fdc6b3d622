#include "app/viewer/core/opening.hpp"

#include <fmt/format.h>

#include "app/api/open.hpp"
#include "app/base/folders.hpp"
#include "app/viewer/core/drafts.hpp"
#include "app/viewer/core/gallery.hpp"
#include "app/viewer/core/notices.hpp"

namespace zeroset::viewer {
namespace {

constexpr const char* built_in_scene = R"toml(
title = "Barth sextic"
description = "At w = 1 it has 65 nodes, the most that a surface of degree six can have. Move w, and twenty vanish."

[parameters]
w = { value = 1.0, min = 0.5, max = 1.5 }

[define]
phi = "(1 + sqrt(5))/2"

[[surface]]
equation = """
(1 + 2 phi) (x^2 + y^2 + z^2 - w)^2 =
4 (phi^2 x^2 - y^2) (phi^2 y^2 - z^2) (phi^2 z^2 - x^2)"""

[clip]
radius = 1.9

[camera]
position = [6.0, 4.3, 3.3]
)toml";

Opened open_loaded(LoadedScene loaded, OpenOptions options) {
    options.unknown_names_become_sliders = true;
    OpenedScene opened = open_scene(std::move(loaded), options);
    Document document{opened.scene, opened.new_sliders};
    make_home(document);
    if (opened.view_was_open) document.following = Following::everything;
    document.origin->saved = opened.scene;
    auto built = build_from(opened, opened.new_sliders, options.stop);
    return {std::move(document), std::move(built), std::move(opened.warnings)};
}

Opened as_example(Opened opened, const std::string& name) {
    opened.document.origin->example = name;
    opened.document.following = Following::edits;
    opened.document.borrowed = true;
    return opened;
}

Opened open_built_in(const OpenOptions& options) {
    return as_example(open_loaded(read_toml(built_in_scene, "built-in scene"), options), "built-in");
}

Opened open_first_example(const OpenOptions& options) {
    for (const GalleryEntry& entry : list_gallery(gallery_folder())) {
        try {
            return open_example(entry.path, options);
        } catch (const InputError& error) {
            log_line(error.what());
        }
    }
    return open_built_in(options);
}

}  // namespace

Opened open_file(const std::string& path, const OpenOptions& options) {
    const auto stamp = path == "-" ? std::nullopt : stamp_of(path);  // Before reading, so that no change is missed.
    Opened opened = open_loaded(load_file(path), options);
    if (stamp) {
        opened.document.origin->path = absolute_path(path);
        opened.document.origin->stamp = stamp;
    }
    return opened;
}

Opened open_example(const std::string& path, const OpenOptions& options) {
    return as_example(open_loaded(load_file(path), options), path);
}

Opened open_text(const std::string& text, const OpenOptions& options) {
    return open_loaded(load_bytes(text, "clipboard"), options);
}

Opened open_new() {
    Document document{.scene = {}, .following = Following::everything};
    add_surface(document.scene, "x^2 + y^2 + z^2 = 1");
    make_home(document);
    document.origin->saved = document.scene;
    return {std::move(document)};
}

Opened open_first(const ViewerOptions& options, const Settings& settings) {
    OpenOptions open{.overrides = options.overrides};
    for (const auto& [name, value] : options.parameters) open.settings.push_back(fmt::format("{}={}", name, value));
    if (options.formula) return open_loaded(read_formula(*options.formula), open);
    if (options.kiosk)
        return options.scene_path.empty() ? open_first_example(open) : open_example(options.scene_path, open);
    if (!options.scene_path.empty()) return open_file(options.scene_path, open);

    std::vector<Warning> warnings;
    if (open.settings.empty() && open.overrides == Overrides{} && stamp_of(settings.draft)) {
        try {
            Opened restored{restore_draft(settings.draft)};
            if (settings.draft_follows) restored.document.following = Following::everything;
            return restored;
        } catch (const InputError& error) {
            warnings.push_back({"unsaved work could not be restored: " + error.cause(), error.place()});
        }
    }
    Opened opened = open_built_in(open);
    opened.warnings = std::move(warnings);
    return opened;
}

}  // namespace zeroset::viewer
