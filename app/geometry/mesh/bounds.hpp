#pragma once

#include "app/geometry/mesh/field.hpp"
#include "app/geometry/mesh/space.hpp"
#include "app/geometry/workers.hpp"

// What ends a sheet: fields that are at least 0 where it is kept.
namespace zeroset::geometry::mesh {

// The clip's ball or box, and its cut.
std::vector<Field> clip_bounds(const Clip& clip);

// The result refers to the space.
void add_inequalities(std::vector<Field>& bounds, const std::vector<Form>& inequalities, const Space& space,
                      Workers& workers);

// For a polynomial that is not 0, and whose zeros need not be placed to the last digits. It refers to the space.
Field field_of(const Polynomial& polynomial, const Space& space, Workers& workers);

}  // namespace zeroset::geometry::mesh
