#include "app/geometry/mesh/box_tree.hpp"

#include <gtest/gtest.h>

#include <random>
#include <set>

namespace zeroset::geometry::mesh {
namespace {

// Far from the origin, the spans are smaller than a step of float.
TEST(BoxTree, MissesNothingThatASearchOfAllSpansFinds) {
    std::mt19937 random{1};
    const auto fraction = [&] { return random() / 0x1p32; };
    for (const double offset : {0.0, -3e6}) {
        const auto somewhere = [&] { return offset + Vec3{fraction(), fraction(), fraction()}; };
        for (const int count : {0, 1, 2, 4, 5, 9, 16, 17, 65, 500}) {
            std::vector<Span> spans(count);
            for (Span& span : spans) span.add(somewhere(), std::max(0.0, 0.2 * fraction() - 0.05));
            const BoxTree tree{spans};
            for (int query = 0; query < 30; ++query) {
                const Vec3 point = somewhere();
                const double reach = query == 0 ? infinity : 0.4 * fraction();
                std::multiset<int> near, meeting;
                tree.near(point, reach, [&](int item) {
                    near.insert(item);
                    return reach;
                });
                tree.meeting({point - reach, point + reach}, [&](int item) { meeting.insert(item); });
                for (int item = 0; item < count; ++item) {
                    const double distance = std::sqrt(spans[item].squared_distance(point));
                    if (distance <= reach) {
                        ASSERT_EQ(near.count(item) + meeting.count(item), 2U);
                    } else if (offset == 0 && distance > 1.8 * reach + 1e-5) {
                        ASSERT_EQ(near.count(item) + meeting.count(item), 0U);
                    }
                }
            }
        }
    }
}

}  // namespace
}  // namespace zeroset::geometry::mesh
