#include "kernels/cpu/single_ray.hpp"

#include "kernels/view/visible_hit.hpp"

namespace zeroset {

using namespace ZS_TARGET;

V3d trace_on_host(const Field& field, const Viewport& port, int x, int y) {
    double memory[RayScratch::size(round_up(max_nodes, widest_pack))]{};
    const Ray<double> ray = pixel_ray(port.view, x, y);
    const Hit hit = kept_hit_beyond(field, port, ray, port.view.near, {memory, field.code.chebyshev.pitch});
    return ray.at(hit.z);
}

HostValue evaluate_on_host(const Code& code, const Program& program, const V3d& point) {
    Ball<double> slots[max_slots]{{point.x, 0}, {point.y, 0}, {point.z, 0}};
    const Ball<double> f = evaluate(code, program, slots);
    return {std::copysign(abs(f.mid) + underflow_loss, f.mid), f.radius + underflow_loss};
}

}  // namespace zeroset
