#pragma once

#include <numeric>
#include <vector>

namespace zeroset::geometry::mesh {

// The numbers from 0, each in a set of its own until it is joined to another.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    // The least member of its set.
    int root(int member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    // False if they were in one set already.
    bool join(int a, int b) {
        a = root(a);
        b = root(b);
        parents_[std::max(a, b)] = std::min(a, b);
        return a != b;
    }

private:
    std::vector<int> parents_;
};

}  // namespace zeroset::geometry::mesh
