#pragma once

#include <string>

#include "app/base/atomic_file.hpp"
#include "app/base/progress.hpp"
#include "app/formats/mesh/mesh.hpp"

namespace zeroset {

struct MeshFormat {
    const char* extension;
    const char* name;
    bool for_printers;  // It holds only closed bodies.
    void (*write)(AtomicFile& file, const Mesh& mesh, const Progress& progress);
};

// Throws InputError if the path's extension names none.
const MeshFormat& mesh_format_of(const std::string& path);

void write_obj(AtomicFile& file, const Mesh& mesh, const Progress& progress);
void write_ply(AtomicFile& file, const Mesh& mesh, const Progress& progress);
void write_glb(AtomicFile& file, const Mesh& mesh, const Progress& progress);
void write_stl(AtomicFile& file, const Mesh& mesh, const Progress& progress);
void write_3mf(AtomicFile& file, const Mesh& mesh, const Progress& progress);

inline constexpr std::array<MeshFormat, 5> mesh_formats{{{".obj", "OBJ", false, write_obj},
                                                         {".ply", "PLY", false, write_ply},
                                                         {".glb", "GLB", false, write_glb},
                                                         {".stl", "STL", true, write_stl},
                                                         {".3mf", "3MF", true, write_3mf}}};

}  // namespace zeroset
