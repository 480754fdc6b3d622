#pragma once

#include <map>
#include <string>

#include "app/formats/pic/value.hpp"

namespace zeroset::pic {

struct Variable {
    enum class Role {
        setting,   // Built in, and it shapes the picture.
        idle,      // Built in, with no part in the picture. A script may declare the name anew.
        constant,  // Built in.
        declared,
    };
    Value value;
    Role role = Role::setting;
    std::size_t assigned_at = 0;  // The byte offset of its value in the script.
};

using Variables = std::map<std::string, Variable, std::less<>>;

// surf's own numbers for its constants; scripts use both.
enum ClipShape { sphere, tetrahedron, cube, octahedron, dodecahedron, icosahedron, cylinder, user, none };
enum Step { translate, rotate, scale };
enum Illumination { ambient_light = 1, diffuse_light = 2, reflected_light = 4, transmitted_light = 8 };
enum Answer { yes, no };
enum Perspective { parallel, central };
enum FileFormat { xwd, sun, ppm, jpg, png };

inline constexpr int surface_count = 9;
inline constexpr int light_count = 9;
inline constexpr int clip_surface_count = 12;

Variables built_in_variables(Arithmetic& arithmetic);

// "surface" for 1, "surface2" for 2.
std::string numbered(const std::string& name, int number);

inline double number(const Variables& variables, const std::string& name) { return variables.at(name).value.number; }

}  // namespace zeroset::pic
