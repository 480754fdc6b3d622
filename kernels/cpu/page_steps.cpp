#include "kernels/cpu/page_steps.hpp"

#include "kernels/page/edges.hpp"
#include "kernels/page/pen.hpp"

namespace zeroset {
namespace {

using namespace ZS_TARGET;

constexpr int dashes_per_item = 256;

int area_rows(const InkTask& task) { return task.job.port.area.height; }
int shown_rows(const InkTask& task) { return task.job.out.end_shown_row - task.job.out.first_shown_row; }

// The rows work on copies, since a byte that they write could otherwise be any of these structures' own.
void find_row(const InkTask& task, int row, double* /*scratch*/) {
    const Viewport port = task.job.port;
    const Outputs out = task.job.out;
    const Inking ink = task.ink;
    for (int x = port.area.x; x < port.area.x + port.area.width; ++x)
        find_edges(task.job.field, port, out, ink, x, port.area.y + row);
}

void join_row(const InkTask& task, int row, double* /*scratch*/) {
    const Viewport port = task.job.port;
    const Outputs out = task.job.out;
    const Inking ink = task.ink;
    for (int x = port.area.x; x < port.area.x + port.area.width; ++x) join_edges(port, out, ink, x, port.area.y + row);
}

void draw_dashes(const InkTask& task, int item, double* /*scratch*/) {
    for (int i = item * dashes_per_item; i < smaller((item + 1) * dashes_per_item, task.ink.dash_count); ++i)
        draw_dash(task.job.port, task.job.out, task.ink, i);
}

void ink_row(const InkTask& task, int row, double* /*scratch*/) {
    const Viewport& port = task.job.port;
    const Outputs out = task.job.out;
    const Inking ink = task.ink;
    for (int x = port.area.x; x < port.area.x + port.area.width; ++x)
        ink_pixel(port, task.job.studio, out, ink, x, out.first_shown_row + row);
}

void stamp_bin(const Stamping& stamping, int item, double* /*scratch*/) {
    const StampBin& bin = stamping.bins[item];
    for (int y = bin.y; y < bin.y + stamp_bin_size; ++y) {
        for (int x = bin.x; x < bin.x + stamp_bin_size; ++x) stamp_pixel(stamping, bin, x, y);
    }
}

}  // namespace

const PageSteps page_steps{
    {area_rows, no_scratch, find_row},
    {area_rows, no_scratch, join_row},
    {[](const InkTask& task) { return divide_up(task.ink.dash_count, dashes_per_item); }, no_scratch, draw_dashes},
    {shown_rows, no_scratch, ink_row},
    {[](const Stamping& stamping) { return stamping.bin_count; }, no_scratch, stamp_bin}};

}  // namespace zeroset
