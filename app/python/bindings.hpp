#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <utility>

#include "app/api/edited_scene.hpp"

// pyzeroset._core, whose types are in pyzeroset/_core.pyi. Python never changes a scene of this module: each change
// gives a new one. Whatever takes a Stop may take long, and releases the GIL.
namespace zeroset::python {

namespace nb = nanobind;

using Stop = std::stop_source;
using Sides = std::array<int, 2>;

void bind_scenes(nb::module_& module);
void bind_pictures(nb::module_& module);
void bind_meshes(nb::module_& module);

// A file's name need not be UTF-8.
inline std::string path_of(const nb::bytes& path) { return {path.c_str(), path.size()}; }
nb::object message_of(std::string_view text);
nb::list messages_of(const std::vector<std::string>& texts);

template <class Work>
auto without_gil(const Work& work) {
    const nb::gil_scoped_release released;
    return work();
}

// Other threads may be using `scene`, so the work gets a copy. What that has computed by the end is then kept.
template <class Work>
auto study_without_gil(EditedScene& scene, const Work& work) {
    const EditedScene copy = scene;
    auto result = without_gil([&] { return work(copy.opened()); });
    scene = copy;
    return result;
}

// An array of `Number`s that takes over the memory of `values`.
template <class Number, class Value>
nb::object array_of(std::vector<Value> values, std::initializer_list<std::size_t> shape) {
    auto owned = std::make_unique<std::vector<Value>>(std::move(values));
    void* data = owned->data();
    const nb::capsule owner(owned.get(),
                            [](void* vector) noexcept { delete static_cast<std::vector<Value>*>(vector); });
    static_cast<void>(owned.release());  // NOLINT(bugprone-unused-return-value): the capsule has it.
    return nb::ndarray<nb::numpy, Number>(data, shape, owner).cast();
}

}  // namespace zeroset::python
