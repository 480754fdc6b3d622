#pragma once

#include <string>

#include "app/render/renderer.hpp"

// Each section of the benchmark prints its tables as Markdown.
namespace zeroset::bench {

inline constexpr Size small_size{768, 768};
inline constexpr Size full_hd{1920, 1080};
inline constexpr Size ultra_hd{3840, 2160};

struct Bench {
    Renderer& renderer;
    std::string program;     // The path of zeroset itself.
    std::string growth_csv;  // Empty for none.
    std::string gallery;     // A folder of scenes.
    int judged_pixels;       // Of each picture.

    BackendChoice backend() const { return renderer.info().cuda ? BackendChoice::cuda : BackendChoice::cpu; }
};

void speed_section(const Bench& bench);
void hard_section(const Bench& bench);
void memory_section(const Bench& bench);
void gallery_section(const Bench& bench);
void cliffs_section(const Bench& bench);
void lighting_section(const Bench& bench);
void physical_section(const Bench& bench);
void latency_section(const Bench& bench);
void start_section(const Bench& bench);
void growth_section(const Bench& bench);
void framing_section(const Bench& bench);
void cpu_section(const Bench& bench);
void singular_section(const Bench& bench);
void mesh_section(const Bench& bench);

}  // namespace zeroset::bench
