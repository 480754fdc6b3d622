#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

namespace zeroset::geometry::mesh {

// Numbers keys in the order in which they are first seen. It holds millions, at 12 bytes a slot in flat arrays.
class KeyTable {
public:
    using Key = std::uint64_t;

    int size() const { return static_cast<int>(keys_.size()); }
    int find(Key key) const { return slots_[slot_of(key)]; }  // Its number, or -1.

    // The key's number, and whether it is new.
    std::pair<int, bool> insert(Key key) {
        int& slot = slots_[slot_of(key)];
        if (slot >= 0) return {slot, false};
        slot = size();
        keys_.push_back(key);
        if (2 * keys_.size() > slots_.size()) {
            slots_.assign(2 * slots_.size(), -1);
            for (int number = 0; number < size(); ++number) slots_[slot_of(keys_[number])] = number;
        }
        return {size() - 1, true};
    }

private:
    std::size_t slot_of(Key key) const {
        constexpr Key golden_ratio = 0x9E3779B97F4A7C15;
        std::size_t slot = ((key ^ (key >> 29)) * golden_ratio) >> std::countl_zero(Key{slots_.size() - 1});
        while (slots_[slot] >= 0 && keys_[slots_[slot]] != key) slot = (slot + 1) & (slots_.size() - 1);
        return slot;
    }

    std::vector<Key> keys_;
    std::vector<int> slots_ = std::vector<int>(64, -1);
};

}  // namespace zeroset::geometry::mesh
