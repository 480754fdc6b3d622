#pragma once

#include "kernels/platform/lanes.hpp"

// For code whose lanes each have a place of their own in memory: whole numbers in lanes, and loads by them.
namespace zeroset::ZS_TARGET {

using std::floor;

ZS_INLINE Floats floats_of(const Words& bits) { return __builtin_bit_cast(Floats, bits); }

// Both are for numbers from 0 to 2^23. Adding 2^23 rounds to a whole number, and leaves it in the lowest bits.
ZS_INLINE Words to_whole(const Floats& value) { return bits_of(value + 0x1p23F) & Words(0x7fffffU); }
ZS_INLINE Floats from_whole(const Words& value) { return floats_of(value | Words(bits_of(0x1p23F))) - 0x1p23F; }

// Count values for each lane, filled one lane at a time and then used a pack at a time.
template <int Count>
struct LaneTable {
    alignas(sizeof(Floats)) float rows[Count][float_lanes];

    ZS_INLINE Floats operator[](int row) const { return load_lanes<Floats>(rows[row]); }
    ZS_INLINE V3<Floats> vector(int row) const { return {(*this)[row], (*this)[row + 1], (*this)[row + 2]}; }
    ZS_INLINE void set_vector(int row, int lane, const V3f& value) {
        rows[row][lane] = value.x;
        rows[row + 1][lane] = value.y;
        rows[row + 2][lane] = value.z;
    }
};

template <class Make>
ZS_INLINE Floats by_lane(Make make) {
    LaneTable<1> table;
    ZS_UNROLL
    for (int i = 0; i < float_lanes; ++i) table.rows[0][i] = make(i);
    return table[0];
}

ZS_INLINE V3f lane(const V3<Floats>& vectors, int index) {
    return {lane(vectors.x, index), lane(vectors.y, index), lane(vectors.z, index)};
}

ZS_INLINE void store_floats(float* to, const Floats& values, const MaskOf<Floats>& mask) {
    store_words(reinterpret_cast<std::uint32_t*>(to), bits_of(values), mask);
}

#ifdef __CUDACC__

ZS_INLINE Words gather(const std::uint32_t* table, Words index) { return __ldg(table + index); }

// Record `index` of a table whose records are Count floats, aligned in fours.
template <int Count>
ZS_INLINE LaneTable<Count> gather_records(const float* table, Words index) {
    LaneTable<Count> result;
    const auto* quads = reinterpret_cast<const float4*>(table) + index * (Count / 4);
    ZS_UNROLL
    for (int i = 0; i < Count / 4; ++i) {
        const float4 quad = __ldg(quads + i);
        result.set_vector(4 * i, 0, {quad.x, quad.y, quad.z});
        result.rows[4 * i + 3][0] = quad.w;
    }
    return result;
}

#else

ZS_INLINE Words gather(const std::uint32_t* table, const Words& index) {
    std::uint32_t found __attribute__((vector_size(sizeof(Words)))){};
    ZS_UNROLL
    for (int i = 0; i < float_lanes; ++i) found[i] = table[lane(index, i)];
    return __builtin_bit_cast(Words, found);
}

// It transposes four lanes by four floats at a time.
template <int Count>
ZS_INLINE LaneTable<Count> gather_records(const float* table, const Words& index) {
    using Quad = float __attribute__((vector_size(16), may_alias));
    LaneTable<Count> result;
    ZS_UNROLL
    for (int first = 0; first < float_lanes; first += 4) {
        const auto record = [&](int i) {
            return reinterpret_cast<const Quad*>(table + lane(index, first + i) * Count);
        };
        const Quad* records[]{record(0), record(1), record(2), record(3)};
        ZS_UNROLL
        for (int i = 0; i < Count / 4; ++i) {
            const Quad low[]{__builtin_shufflevector(records[0][i], records[1][i], 0, 4, 1, 5),
                             __builtin_shufflevector(records[2][i], records[3][i], 0, 4, 1, 5)};
            const Quad high[]{__builtin_shufflevector(records[0][i], records[1][i], 2, 6, 3, 7),
                              __builtin_shufflevector(records[2][i], records[3][i], 2, 6, 3, 7)};
            const auto row = [&](int j) -> Quad& { return *reinterpret_cast<Quad*>(result.rows[4 * i + j] + first); };
            row(0) = __builtin_shufflevector(low[0], low[1], 0, 1, 4, 5);
            row(1) = __builtin_shufflevector(low[0], low[1], 2, 3, 6, 7);
            row(2) = __builtin_shufflevector(high[0], high[1], 0, 1, 4, 5);
            row(3) = __builtin_shufflevector(high[0], high[1], 2, 3, 6, 7);
        }
    }
    return result;
}

#endif

}  // namespace zeroset::ZS_TARGET
