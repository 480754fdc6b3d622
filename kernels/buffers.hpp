#pragma once

#include <array>
#include <cstddef>

namespace zeroset {

enum class Buffer {
    code,
    studio,
    cell_tables,
    lattice,
    stamp_tables,
    dashes,
    texels,
    rays,
    doubts,
    open_doubts,
    open_tiles,
    hits,
    layers,
    sums,
    pixels,
    world,
    atlas,
    values,
    edges,
    ink,
    stamps,
    count
};

// A back end's memory, which only grows. Allocate(bytes) returns an owning pointer.
template <auto Allocate>
class Buffers {
public:
    std::size_t size(Buffer buffer) const { return blocks_[static_cast<int>(buffer)].size; }

    std::byte* reserve(Buffer buffer, std::size_t bytes) {
        Block& block = blocks_[static_cast<int>(buffer)];
        if (bytes > block.size) {
            block = {};
            // Those whose size follows the camera get room to spare, so that they do not grow frame by frame.
            if (buffer <= Buffer::texels) bytes += bytes / 8 + (1 << 16);
            block = {Allocate(bytes), bytes};
        }
        return block.bytes.get();
    }

    std::size_t total() const {
        std::size_t sum = 0;
        for (const Block& block : blocks_) sum += block.size;
        return sum;
    }

private:
    struct Block {
        decltype(Allocate(0)) bytes;
        std::size_t size = 0;
    };
    std::array<Block, static_cast<int>(Buffer::count)> blocks_;
};

}  // namespace zeroset
