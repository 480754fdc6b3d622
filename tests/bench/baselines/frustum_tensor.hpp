#pragma once

#include <vector>

#include "app/algebra/expression.hpp"
#include "app/render/renderer.hpp"

namespace zeroset::bench {

// A polynomial's Bernstein coefficients over the part of the view that holds the clip region.
struct FrustumTensor {
    std::vector<float> texels;  // In the order of TensorLaunch::texture, scaled so that the greatest is 1.
    float near = 0;
    float far = 0;
};

// Worked out in double. `formula` comes from plain_arithmetic.
FrustumTensor frustum_tensor(const Expression& formula, int degree, const Scene& scene, Size size);

// Bernstein polynomial i at the centre of pixel p of `pixels`, at [i * pixels + p].
std::vector<float> pixel_basis(int degree, int pixels);

}  // namespace zeroset::bench
