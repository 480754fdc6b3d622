#include "kernels/cpu/single_ray.hpp"

#include "kernels/view/visible_hit.hpp"

namespace zeroset {

using namespace ZS_TARGET;

double trace_on_host(const Field& field, const Viewport& port, const V3d& origin, const V3d& direction) {
    double memory[RayScratch::size(round_up(max_nodes, widest_pack))]{};
    return kept_hit_beyond(field, port, {origin, direction}, port.view.near, {memory, field.code.chebyshev.pitch}).z;
}

V3d trace_on_host(const Field& field, const Viewport& port, int x, int y) {
    const Ray<double> ray = pixel_ray(port.view, x, y);
    return ray.at(trace_on_host(field, port, ray.origin, ray.direction));
}

HostValue evaluate_on_host(const Code& code, const Program& program, const V3d& point) {
    Ball<double> slots[max_slots]{{point.x, 0}, {point.y, 0}, {point.z, 0}};
    const Ball<double> f = evaluate(code, program, slots);
    return {std::copysign(abs(f.mid) + underflow_loss, f.mid), f.radius + underflow_loss};
}

}  // namespace zeroset
