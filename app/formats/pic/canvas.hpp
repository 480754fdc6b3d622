#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/base/text.hpp"
#include "app/formats/pic/interpreter.hpp"
#include "app/formats/pic/variables.hpp"
#include "app/scene/loaded_scene.hpp"

namespace zeroset::pic {

// Records what a script draws. `at` is the command's byte offset in the script.
class Canvas {
public:
    enum class Wanted { last_picture, saved_pictures };
    Canvas(const Variables& variables, Arithmetic& arithmetic, const TextIndex& index, Wanted wanted);

    void clear();
    void draw_surface(std::size_t at);
    void draw_curve(std::size_t at);
    void cut(const std::string& variable, std::size_t at);  // Along the polynomial of that name, if it is set.
    void warn(const std::string& message, std::size_t at);  // Once for each message.

    void save(std::size_t at);
    void save_dithered(std::size_t at);

    LoadedScene last_picture();
    SavedPictures saved_pictures();

private:
    template <class Look>
    struct Drawn {
        Poly poly;
        std::size_t at;
        Look look;
    };

    void begin_drawing(std::size_t at);
    void add_surface(const Drawn<Surface>& surface);
    void add_curve(const std::string& variable, int surface, std::size_t at);
    Scene make_scene();
    LoadedScene picture();
    bool refuses_pipe(std::size_t at);

    const Variables& variables_;
    Arithmetic& arithmetic_;
    const TextIndex& index_;
    Wanted wanted_;
    std::optional<Variables> view_;  // The variables when the picture was begun.
    std::size_t drawn_at_ = 0;
    std::size_t blamed_ = 0;  // For an error in making the scene.
    bool cleared_ = false;
    std::vector<Drawn<Surface>> surfaces_;
    std::vector<Drawn<Curve>> curves_;
    std::map<int, int> surface_by_number_;
    std::optional<int> sheet_;  // The flat surface that plane curves are painted on.
    std::vector<SavedPicture> saved_;
    std::vector<Warning> warnings_;
};

}  // namespace zeroset::pic
