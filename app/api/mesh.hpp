#pragma once

#include <string>
#include <vector>

#include "app/api/study.hpp"
#include "app/geometry/mesh/meshing.hpp"

// These compute for seconds, so call them off the interface thread. They throw InputError or Cancelled.
namespace zeroset {

inline constexpr double least_mesh_tolerance = 1e-12;
inline constexpr double most_mesh_tolerance = 0.1;
inline constexpr double least_body_size = 1e-3;  // In millimetres.
inline constexpr double most_body_size = 1e6;

// The sheet of the study's visible surfaces, or a body for a printer.
MeshResult make_mesh(const Study& study, const MeshOptions& options, const Progress& progress = {});

// The path's extension gives the format. If it throws, also std::runtime_error, an old file is as it was.
void save_mesh(const Mesh& mesh, const MeshOptions& options, const std::string& path, const Progress& progress = {});
// Both at once.
MeshReport export_mesh(const Study& study, const std::string& path, const MeshOptions& options,
                       const Progress& progress = {});

// What was made, in one line.
std::string mesh_summary(const MeshReport& report, const MeshOptions& options);
// What the user should be told, a sentence each. `fill_name` is what they know MeshOptions::fill by.
std::vector<std::string> mesh_warnings(const MeshReport& report, const MeshOptions& options,
                                       const std::string& fill_name = "--fill");

}  // namespace zeroset
