#include "kernels/cpu/stages.hpp"
#include "kernels/world/grow.hpp"
#include "kernels/world/locate.hpp"
#include "kernels/world/sample_patch.hpp"

namespace zeroset::ZS_TARGET {
namespace {

constexpr int entries_per_item = table_side * table_side;

void inherit(const WorldLevel& task, int pack, double* /*scratch*/) {
    const int count = task.build.heirs(task.level);
    if (pack * float_lanes < count) OctreeGrower(task.build, task.level).inherit(pack * float_lanes, count);
}

void sample(const WorldLevel& task, int patch, double* /*scratch*/) {
    PatchScratch scratch;
    PatchSampler(task.build, task.level, task.build.sampled[patch], scratch).run();
}

void judge(const WorldLevel& task, int pack, double* /*scratch*/) {
    const int count = task.build.samples(task.level);
    if (pack * float_lanes < count) OctreeGrower(task.build, task.level).judge_sampled(pack * float_lanes, count);
}

void fill_tables(const WorldLevel& task, int item, double* /*scratch*/) {
    for (int i = 0; i < entries_per_item; i += float_lanes) fill_table(task.build.cells, item * entries_per_item + i);
}

}  // namespace

const WorldStages world_stages{
    {[](const WorldLevel& task) { return divide_up(task.build.heirs(task.level), float_lanes); }, no_scratch, inherit},
    {[](const WorldLevel& task) { return task.build.samples(task.level); }, no_scratch, sample},
    {[](const WorldLevel& task) { return divide_up(task.build.samples(task.level), float_lanes); }, no_scratch, judge},
    {[](const WorldLevel& task) { return task.build.parts() * (table_size / entries_per_item); }, no_scratch,
     fill_tables}};

}  // namespace zeroset::ZS_TARGET
