#include "app/geometry/singular/one_kind.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <utility>

namespace zeroset::geometry::singular {
namespace {

using SectionKind = std::optional<std::pair<int, int>>;  // Multiplicity and Milnor number, if they are settled.

class KindReader {
public:
    KindReader(const std::vector<Sample>& vertices, const GermReader& reader) : vertices_(vertices), reader_(reader) {}

    // At the start of a segment.
    SectionKind at(std::size_t segment) const {
        const Vec3& from = vertices_[segment].position;
        const auto section = reader_.section(from, vertices_[segment + 1].position - from, GermReader::Care::rough);
        if (!section || !section->singular || !section->milnor) return std::nullopt;
        return std::pair{section->multiplicity, *section->milnor};
    }

    // The kind holds a little further on too, so it is not that of a special point.
    bool lasts(std::size_t segment, const SectionKind& kind) const {
        return at(segment + 2 < vertices_.size() ? segment + 1 : segment - 1) == kind;
    }

    // Coming from `before`, the first segment that has the kind of `after`.
    std::size_t first_like(std::size_t before, std::size_t after, const SectionKind& kind) const {
        while (std::max(before, after) - std::min(before, after) > 1) {
            const std::size_t middle = (before + after) / 2;
            (at(middle) == kind ? after : before) = middle;
        }
        return after;
    }

private:
    const std::vector<Sample>& vertices_;
    const GermReader& reader_;
};

// By length, since vertices crowd about the points where no section settles.
std::vector<std::size_t> spread_segments(const std::vector<Sample>& vertices) {
    std::vector<double> ends;
    for (std::size_t i = 1; i < vertices.size(); ++i) {
        ends.push_back((i > 1 ? ends.back() : 0) + glm::distance(vertices[i - 1].position, vertices[i].position));
    }
    std::vector<std::size_t> segments;
    for (const double share : {0.02, 0.27, 0.53, 0.76, 0.98}) {
        segments.push_back(std::ranges::lower_bound(ends, share * ends.back()) - ends.begin());
    }
    return segments;
}

}  // namespace

void cut_to_one_kind(Trace& trace, const Vec3& seed, const GermReader& reader) {
    constexpr std::size_t fewest_vertices = 8;
    std::vector<Sample>& vertices = trace.vertices;
    if (vertices.size() < fewest_vertices) return;
    const auto from_seed = [&](const Sample& vertex) { return glm::distance(vertex.position, seed); };
    const std::size_t start = std::ranges::min_element(vertices, {}, from_seed) - vertices.begin();

    const KindReader kinds(vertices, reader);
    std::size_t earlier = 0;
    SectionKind earlier_kind;
    for (const std::size_t segment : spread_segments(vertices)) {
        const SectionKind kind = kinds.at(segment);
        if (!kind) continue;
        if (earlier_kind && kind != earlier_kind && kinds.lasts(segment, kind) && kinds.lasts(earlier, earlier_kind)) {
            // Either part keeps what does not settle, so that it reaches the point where the two meet.
            const std::size_t change = kinds.first_like(earlier, segment, kind);
            if (start < change) {
                vertices.resize(change + 1);
            } else {
                const std::size_t first = std::max<std::size_t>(kinds.first_like(change, earlier, earlier_kind), 1);
                vertices.erase(vertices.begin(), vertices.begin() + static_cast<long>(first));
            }
            return cut_to_one_kind(trace, seed, reader);
        }
        earlier = segment;
        earlier_kind = kind;
    }
}

}  // namespace zeroset::geometry::singular
