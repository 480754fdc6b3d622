#include "app/formats/pic/canvas.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/formats/pic/view.hpp"
#include "app/scene/transform.hpp"
#include "app/scene/validate.hpp"

namespace zeroset::pic {

Canvas::Canvas(const Variables& variables, Arithmetic& arithmetic, const TextIndex& index, Wanted wanted)
    : variables_(variables), arithmetic_(arithmetic), index_(index), wanted_(wanted) {}

void Canvas::warn(const std::string& message, std::size_t at) {
    const auto same = [&](const Warning& warning) { return warning.message == message; };
    if (warnings_.size() < max_warnings && std::none_of(warnings_.begin(), warnings_.end(), same)) {
        warnings_.push_back({message, index_.place(at)});
    }
}

void Canvas::clear() { cleared_ = true; }

void Canvas::begin_drawing(std::size_t at) {
    if (view_ && !cleared_ && number(variables_, "do_background") != +yes) {
        if (view_to_surface(variables_) != view_to_surface(*view_)) {
            warn("with do_background = no, everything is drawn in the view of the first drawing", at);
        }
        return;
    }
    if (!surfaces_.empty() && wanted_ == Wanted::last_picture) {
        warn("the script draws several pictures; only the last one is opened", at);
    }
    view_ = variables_;
    drawn_at_ = blamed_ = at;
    cleared_ = false;
    surfaces_.clear();
    curves_.clear();
    surface_by_number_.clear();
    sheet_.reset();
}

void Canvas::add_surface(const Drawn<Surface>& surface) {
    if (surfaces_.size() == max_surfaces)
        throw InputError(fmt::format("a scene may have at most {} surfaces", max_surfaces));
    surfaces_.push_back(surface);
}

void Canvas::add_curve(const std::string& variable, int surface, std::size_t at) {
    if (curves_.size() == max_curves) return warn(fmt::format("only the first {} curves are drawn", max_curves), at);
    const Variable& equation = variables_.at(variable);
    const Curve curve{surface, {}, color_of(variables_, "curve"), number(variables_, "curve_width")};
    curves_.push_back({equation.value.poly, equation.assigned_at, curve});
}

void Canvas::draw_surface(std::size_t at) {
    begin_drawing(at);
    if (!surfaces_.empty()) warn("with do_background = no, surfaces are sorted by depth rather than painted over", at);
    for (int i = 1; i <= surface_count; ++i) {
        const Variable& equation = variables_.at(numbered("surface", i));
        if (arithmetic_.is_constant(equation.value.poly)) continue;
        surface_by_number_[i] = static_cast<int>(surfaces_.size());
        add_surface({equation.value.poly, equation.assigned_at, look_of(variables_, i)});
    }
}

void Canvas::draw_curve(std::size_t at) {
    if (arithmetic_.is_constant(variables_.at("curve").value.poly)) return;
    begin_drawing(at);
    if (!sheet_) {
        // A plane curve only turns within its plane.
        if (surfaces_.empty()) view_->at("rot_x").value = view_->at("rot_y").value = real(0);
        const Material paper{.color = color_of(variables_, "background"), .ambient = 1, .diffuse = 0, .specular = 0};
        sheet_ = static_cast<int>(surfaces_.size());
        add_surface({height_above(*view_, 0, arithmetic_).poly, at, {{}, paper, paper}});
    }
    add_curve("curve", *sheet_, at);
}

void Canvas::cut(const std::string& variable, std::size_t at) {
    if (arithmetic_.is_constant(variables_.at(variable).value.poly)) return;
    const auto surface = surface_by_number_.find(static_cast<int>(number(variables_, "surf_nr")));
    if (surface == surface_by_number_.end()) return warn("this cut is left out: its surface has not been drawn", at);
    add_curve(variable, surface->second, at);
}

Scene Canvas::make_scene() {
    // The first surface keeps its formula as written, and the view takes over its rotations.
    const glm::dmat3 frame = surfaces_.front().poly.turn;
    Scene scene;
    const auto finished = [&](auto drawn) {
        blamed_ = drawn.at;
        drawn.look.equation = {arithmetic_.formula(drawn.poly, frame), index_.place(drawn.at)};
        blamed_ = drawn_at_;
        return drawn.look;
    };
    for (const Drawn<Surface>& surface : surfaces_) scene.surfaces.push_back(finished(surface));
    for (const Drawn<Curve>& curve : curves_) scene.curves.push_back(finished(curve));
    const ClipRegion region = clip_of(*view_, arithmetic_);
    scene.clip = region.ball;
    for (const Poly& poly : region.inequalities) {
        scene.clip.inequalities.push_back({arithmetic_.formula(poly, frame), index_.place(drawn_at_)});
    }
    const Transform view = view_to_surface(*view_);
    scene.transform = {frame * view.matrix, frame * view.offset};
    scene.camera = camera_of(*view_, scene.clip);
    scene.lighting = lighting_of(*view_, scene.camera);
    if (sheet_ && surfaces_.size() == 1) scene.lighting.depth_cue.reset();
    scene.parts_without_area = false;
    absorb_transform(scene);
    validate(scene);
    return scene;
}

LoadedScene Canvas::picture() {
    if (const Variable& stereo = view_->at("stereo_eye"); stereo.value.number != 0) {
        warn("stereo pictures are not drawn; this is the view without stereo", stereo.assigned_at);
    }
    return {.scene = make_scene(),
            .format = SceneFormat::pic,
            .has_clip = true,
            .has_camera = true,
            .has_height = true,
            .size = picture_size(*view_)};
}

bool Canvas::refuses_pipe(std::size_t at) {
    const bool is_pipe = variables_.at("filename").value.text.starts_with('|');
    if (is_pipe) warn("the command in 'filename' is not run", at);
    return is_pipe;
}

void Canvas::save(std::size_t at) {
    if (refuses_pipe(at) || wanted_ != Wanted::saved_pictures) return;
    const std::string& filename = variables_.at("filename").value.text;
    if (filename.empty()) throw InputError("set 'filename' before save_color_image");
    if (surfaces_.empty() || cleared_) return warn("nothing has been drawn here, so no picture is saved", at);
    if (saved_.size() == max_saved_pictures) {
        throw InputError(fmt::format("a script may save at most {} pictures", max_saved_pictures));
    }
    const double code = number(variables_, "color_file_format");
    std::optional<PictureFormat> format;
    if (code == +ppm) format = PictureFormat::ppm;
    if (code == +jpg) format = PictureFormat::jpeg;
    if (code == +png) format = PictureFormat::png;
    saved_.push_back({picture(), filename, format, index_.place(at)});
}

void Canvas::save_dithered(std::size_t at) {
    if (!refuses_pipe(at) && wanted_ == Wanted::saved_pictures) warn("dithered pictures are not saved", at);
}

LoadedScene Canvas::last_picture() {
    try {
        // Front ends such as the old SURFER save the settings, and add the command to draw when they run them.
        if (!view_) draw_surface(0);
        if (surfaces_.empty()) draw_curve(0);
        if (surfaces_.empty()) throw InputError("the script draws nothing: set 'surface' before draw_surface");
        LoadedScene loaded = picture();
        loaded.warnings = warnings_;
        return loaded;
    } catch (const InputError& error) {
        throw InputError(error.cause(), index_.place(blamed_));
    }
}

SavedPictures Canvas::saved_pictures() { return {std::move(saved_), warnings_}; }

}  // namespace zeroset::pic
