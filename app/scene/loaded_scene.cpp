#include "app/scene/loaded_scene.hpp"

namespace zeroset {

std::string Warning::to_string() const { return InputError("warning: " + message, place).what(); }

}  // namespace zeroset
