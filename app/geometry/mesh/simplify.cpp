#include "app/geometry/mesh/simplify.hpp"

#include <algorithm>
#include <optional>

#include "app/geometry/mesh/grade.hpp"

namespace zeroset::geometry::mesh {
namespace {

struct Goal {
    bool mends_only = false;
    double worst_form = 1;  // That needs no mending.
};

// What a sweep over the vertices has done to each.
struct Sweep {
    Marks changed;
    Marks grown;  // These wait a sweep, or a few vertices would swallow all the others.
};

// Edits the mesh among a range of its vertices. Editors of different ranges touch nothing in common.
class Editor {
public:
    Editor(EditableMesh& mesh, double tolerance, Goal goal, Sweep& sweep, int first, int end)
        : mesh_(mesh),
          tolerance_(tolerance),
          mends_only_(goal.mends_only),
          worst_form_(goal.worst_form),
          changed_(sweep.changed),
          grown_(sweep.grown),
          first_(first),
          end_(end) {}

    // False if the vertex has to be left to an editor with a wider range.
    bool edit(int vertex) {
        if (grown_[vertex] || !gather(vertex)) return true;
        for (const Wedge& wedge : star_) {
            if (std::min(wedge.next, wedge.previous) < first_ || std::max(wedge.next, wedge.previous) >= end_)
                return false;
        }
        if (const int onto = collapse(vertex); onto >= 0) {
            grown_[onto] = true;
        } else if (mends_only_ ? before().form > worst_form_ : before().worst() > 1) {
            flip_near(vertex);
        }
        return true;
    }

private:
    static constexpr std::size_t most_choices = 16;  // Trying each of thousands of neighbours would take minutes.

    const Vertex& at(int vertex) const { return mesh_.vertices[vertex]; }
    Grade grade_of(int a, int b, int c) const { return grade(at(a), at(b), at(c), tolerance_); }

    // False if the vertex has no triangles that may change.
    bool gather(int vertex) {
        center_ = vertex;
        before_.reset();
        star_.clear();
        if (at(vertex).frozen || at(vertex).singular) return false;
        mesh_.around(vertex, [&](int /*triangle*/, int next, int previous) { star_.push_back({next, previous}); });
        return !star_.empty() &&
               std::none_of(star_.begin(), star_.end(), [&](const Wedge& wedge) { return at(wedge.next).frozen; });
    }

    const Grade& before() {
        if (!before_) {
            before_.emplace();
            for (const Wedge& wedge : star_) before_->include(grade_of(center_, wedge.next, wedge.previous));
        }
        return *before_;
    }

    // Mending must not undo what refinement has gained, unless a triangle is flipped.
    bool improves(const Grade& after, const Grade& old) const {
        if (!mends_only_) return after.worst() < 0.95 * old.worst() && (old.form > 1 || after.form <= 1);
        return after.form < 0.95 * old.form &&
               (after.error <= std::max(1.0, old.error) || (old.form >= Grade::flipped && after.form < Grade::flipped));
    }

    // Gives the neighbour that the vertex went onto, or -1.
    int collapse(int vertex) {
        if (mends_only_ && before().form <= worst_form_) return -1;
        choices_.clear();
        for (const Wedge& wedge : star_) {
            for (const int onto : {wedge.next, wedge.previous}) {
                if (at(vertex).rims == 0 ? onto == wedge.next : may_slide(vertex, onto)) {
                    const Vec3 edge = at(onto).position - at(vertex).position;
                    choices_.emplace_back(glm::dot(edge, edge), onto);
                }
            }
        }
        std::sort(choices_.begin(), choices_.end());
        for (std::size_t i = 0; i < std::min(choices_.size(), most_choices) && (i < 3 || before().form > 1); ++i) {
            const int onto = choices_[i].second;
            if (!collapse_is_good(onto) || !keeps_topology(mesh_, vertex, star_, onto)) continue;
            for (const Wedge& wedge : star_) changed_[wedge.next] = changed_[wedge.previous] = true;
            mesh_.collapse(vertex, onto);
            return onto;
        }
        return -1;
    }

    // A rim's vertex goes along the rim, and only if the rim is straight enough without it.
    bool may_slide(int vertex, int onto) const {
        if ((at(vertex).rims & ~at(onto).rims) != 0 || mesh_.triangles_on(vertex, onto) != 1) return false;
        for (const Wedge& wedge : star_) {
            for (const int other : {wedge.next, wedge.previous}) {
                if (other == onto || mesh_.triangles_on(vertex, other) != 1) continue;
                if (star_.size() == 1 && mesh_.triangles_on(other, onto) < 2) return false;
                const Vec3 chord = at(other).position - at(onto).position;
                const Vec3 offset = at(vertex).position - at(onto).position;
                const double gap = glm::length(glm::cross(chord, offset));
                if (gap > 0.5 * allowance(at(vertex), at(onto), at(other), tolerance_) * glm::length(chord))
                    return false;
            }
        }
        return true;
    }

    bool collapse_is_good(int onto) {
        // Normals at the corners miss what lies in the middle of a large triangle.
        const double longest = 300 * tolerance_;
        Grade after;
        for (const Wedge& wedge : star_) {
            if (wedge.next == onto || wedge.previous == onto) continue;
            after.include(grade_of(onto, wedge.next, wedge.previous));
            const Vec3 edge = at(wedge.next).position - at(onto).position;
            after.error = std::max(after.error, glm::dot(edge, edge) / std::max(longest * longest, 0.01));
            if (after.worst() > 1 && !(before().form > 1 && improves(after, before()))) return false;
        }
        return true;
    }

    void flip_near(int vertex) {
        for (const Wedge& wedge : star_) {
            if (flip(vertex, wedge.next, wedge.previous)) return;
        }
    }

    // The corner that flipping this edge would join to `left`, or -1 if it must not.
    int across(int a, int b, int left) const {
        const int right = mesh_.apex_over(b, a);
        return right < 0 || right == left || (at(left).singular && at(right).singular) ? -1 : right;
    }

    bool flip(int a, int b, int left) {
        const int right = across(a, b, left);
        if (right < 0) return false;
        Grade old = grade_of(a, b, left);
        old.include(grade_of(b, a, right));
        if ((mends_only_ ? old.form : old.worst()) <= 1) return false;
        Grade after = grade_of(a, right, left);
        after.include(grade_of(b, left, right));
        if (!improves(after, old) || mesh_.triangles_on(left, right) > 0) return false;
        mesh_.flip(a, b);
        for (const int corner : {a, b, left, right}) changed_[corner] = true;
        return true;
    }

    EditableMesh& mesh_;
    double tolerance_;
    bool mends_only_;
    double worst_form_;
    Marks& changed_;
    Marks& grown_;
    int first_;
    int end_;

    int center_ = 0;
    std::vector<Wedge> star_;      // The triangles around center_.
    std::optional<Grade> before_;  // Their worst.
    std::vector<std::pair<double, int>> choices_;
};

// Tries each vertex that is due, and gives those that are due after it. Vertices with near numbers are mostly near in
// space, so few are left for the end. The ranges do not depend on the number of cores, and so neither does the mesh.
Marks sweep(EditableMesh& mesh, double tolerance, Goal goal, const Marks& due, Workers& workers) {
    constexpr int range = 1 << 14;
    const int count = mesh.vertex_count();
    Sweep done{Marks(count), Marks(count)};
    std::vector<std::vector<int>> left(count / range + 1);
    workers.for_each(left.size(), 1, [&](int part) {
        const int end = std::min(count, (part + 1) * range);
        Editor editor{mesh, tolerance, goal, done, part * range, end};
        for (int vertex = part * range; vertex < end; ++vertex) {
            if (due[vertex] && !editor.edit(vertex)) left[part].push_back(vertex);
        }
    });
    Editor editor{mesh, tolerance, goal, done, 0, count};
    for (const std::vector<int>& vertices : left) {
        workers.check();
        for (const int vertex : vertices) editor.edit(vertex);
    }
    return std::move(done.changed);
}

}  // namespace

void simplify(EditableMesh& mesh, double tolerance, Workers& workers) {
    Marks due(mesh.vertices.size(), true);
    for (int round = 0; round < 10; ++round) due = sweep(mesh, tolerance, {}, due, workers);
    mesh.compact();
}

void mend(EditableMesh& mesh, double tolerance, double worst_form, Marks& marked, Workers& workers) {
    Marks due = marked;
    for (int round = 0; round < 4; ++round) {
        due = sweep(mesh, tolerance, {true, worst_form}, due, workers);
        for (std::size_t vertex = 0; vertex < due.size(); ++vertex) marked[vertex] |= due[vertex];
    }
}

// The link condition: the two have no common neighbour but over their edge. Nor may a new edge join two singular
// vertices across a sheet, as it would pass for a singular curve.
bool keeps_topology(const EditableMesh& mesh, int vertex, const std::vector<Wedge>& star, int onto) {
    const Vertex& removed = mesh.vertices[vertex];
    const auto is_over_edge = [&](int other) {
        return std::any_of(star.begin(), star.end(), [&](const Wedge& wedge) {
            return (wedge.next == onto && wedge.previous == other) || (wedge.next == other && wedge.previous == onto);
        });
    };
    for (const Wedge& wedge : star) {
        for (const int other : {wedge.next, wedge.previous}) {
            if (other != wedge.next && removed.rims == 0) continue;
            if (other == onto || is_over_edge(other)) continue;
            if (mesh.vertices[other].singular && mesh.vertices[onto].singular && !removed.singular) return false;
            if (mesh.triangles_on(other, onto) > 0) return false;
        }
    }
    // Three triangles become one, which must not be there already with its back to it.
    const auto lone = std::find_if(star.begin(), star.end(),
                                   [&](const Wedge& wedge) { return wedge.next != onto && wedge.previous != onto; });
    return lone == star.end() || mesh.apex_over(lone->previous, lone->next) != onto;
}

}  // namespace zeroset::geometry::mesh
