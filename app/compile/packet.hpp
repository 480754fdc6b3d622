#pragma once

#include <cstddef>
#include <cstring>
#include <vector>

namespace zeroset {

// Where an array lies in a block of memory whose address is not known yet.
template <class T>
struct Placed {
    std::size_t offset = 0;

    T* in(std::byte* block) const { return reinterpret_cast<T*>(block + offset); }
    const T* in(const std::byte* block) const { return reinterpret_cast<const T*>(block + offset); }
};

// Lays out arrays one after the other, each aligned for any type.
class Layout {
public:
    template <class T>
    Placed<T> place(std::size_t count) {
        const Placed<T> placed{size_};
        size_ += (count * sizeof(T) + 15) / 16 * 16;
        return placed;
    }
    std::size_t size() const { return size_; }

private:
    std::size_t size_ = 0;
};

// Arrays gathered for one upload. Clearing keeps the memory.
class Packet {
public:
    template <class T>
    Placed<T> add(const std::vector<T>& items) {
        const Placed<T> placed = layout_.place<T>(items.size());
        bytes_.resize(layout_.size());
        if (!items.empty()) std::memcpy(bytes_.data() + placed.offset, items.data(), items.size() * sizeof(T));
        return placed;
    }
    void clear() { layout_ = {}; }
    const std::byte* data() const { return bytes_.data(); }
    std::size_t size() const { return layout_.size(); }

private:
    Layout layout_;
    std::vector<std::byte> bytes_;
};

}  // namespace zeroset
