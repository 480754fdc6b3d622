#include "tests/bench/baselines/baselines.hpp"

#include <glm/geometric.hpp>

#include "tests/bench/baselines/device.hpp"
#include "tests/bench/baselines/frustum_tensor.hpp"
#include "tests/bench/baselines/kernel_source.hpp"
#include "tests/bench/baselines/launch.hpp"
#include "tests/exact/arithmetic.hpp"

namespace zeroset::bench {
namespace {

// One frame of a baseline: the host's work for a new camera, then the launches.
struct Method {
    std::function<void(const Scene&)> prepare;
    std::function<void(Launch)> enqueue;
    bool draws = true;
};

Float3 to_float3(const Vec3& v) { return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)}; }

Launch describe_view(const Scene& scene, Size size, unsigned* pixels) {
    const exact::View view{scene.camera, size};
    const glm::dmat3 camera_axes{glm::normalize(Vec3{view.across}), -glm::normalize(Vec3{view.down}),
                                 -Vec3{view.forward}};
    const auto towards = [&](const Float3& place) { return to_float3(camera_axes * Vec3{place.x, place.y, place.z}); };
    return {.width = size.width,
            .height = size.height,
            .eye = to_float3(scene.camera.position - scene.clip.center),
            .forward = to_float3(view.forward),
            .across = to_float3(view.across),
            .down = to_float3(view.down),
            .radius = static_cast<float>(scene.clip.radius),
            .lights = {towards(light_places[0]), towards(light_places[1])},
            .pixels = pixels,
            .depth = nullptr,
            .normals = nullptr};
}

std::size_t pixel_count(Size size) { return static_cast<std::size_t>(size.width) * size.height; }

// Each thread draws `rows` pixels. A kernel reads only as many arguments as it has.
void launch_kernel(cudaKernel_t kernel, dim3 block, unsigned rows, Launch launch, TensorLaunch tensor = {}) {
    const dim3 grid{(launch.width + block.x - 1) / block.x, (launch.height + block.y * rows - 1) / (block.y * rows)};
    std::array<void*, 2> arguments{&launch, &tensor};
    check(cudaLaunchKernel(kernel, grid, block, arguments.data(), 0, nullptr), "launching a baseline");
}

Method compiled_formula(cudaKernel_t kernel) {
    return {{}, [kernel](const Launch& launch) {
                launch_kernel(kernel, {ray_block_width, ray_block_height}, 1, launch);
            }};
}

Method clear() {
    const auto enqueue = [](const Launch& launch) {
        const std::size_t bytes = pixel_count({launch.width, launch.height}) * sizeof(unsigned);
        check(cudaMemsetAsync(launch.pixels, 0, bytes, nullptr), "clearing");
    };
    return {{}, enqueue, false};
}

// M, T and N on the device. Only T depends on the camera.
class Factors {
public:
    Factors(const exact::Subject& subject, int degree, Size size)
        : order{degree + 1},
          size_{size},
          formula_{exact::plain_arithmetic(subject.model().surfaces.front().whole)},
          texture_{frustum_tensor(formula_, degree, subject.scene, size).texels},
          row_basis_{pixel_basis(degree, size.height)},
          column_basis_{pixel_basis(degree, size.width)} {}

    void update_texture(const Scene& scene) { texture_.floats.upload(make_tensor(scene)); }

    // As the matrices T_k one after another, for cuBLAS.
    void update_matrices(const Scene& scene) {
        const std::vector<float> texels = make_tensor(scene);
        std::vector<float> matrices;
        for (int k = 0; k < order; ++k) {
            for (int entry = 0; entry < order * order; ++entry) {
                matrices.push_back(texels[(k / 4 * order * order + entry) * 4 + k % 4]);
            }
        }
        texture_.floats.upload(matrices);
    }

    TensorLaunch arguments() const { return {texture_.object, row_basis_.data(), column_basis_.data(), near_, far_}; }
    const float* matrices() const { return texture_.floats.data(); }

    const int order;

private:
    std::vector<float> make_tensor(const Scene& scene) {
        FrustumTensor tensor = frustum_tensor(formula_, order - 1, scene, size_);
        near_ = tensor.near;
        far_ = tensor.far;
        return std::move(tensor.texels);
    }

    Size size_;
    Expression formula_;
    Float4Texture texture_;
    DeviceArray<float> row_basis_;
    DeviceArray<float> column_basis_;
    float near_ = 0;
    float far_ = 0;
};

Method one_tensor(cudaKernel_t kernel, Factors& factors) {
    return {[&factors](const Scene& scene) { factors.update_texture(scene); },
            [kernel, &factors](const Launch& launch) {
                launch_kernel(kernel, {tensor_block_side, tensor_block_side}, tensor_rows_per_thread, launch,
                              factors.arguments());
            }};
}

// R = M·T·N into device memory, with no root finding and no shading.
class LibraryProduct {
public:
    LibraryProduct(Factors& factors, Size size)
        : factors_{factors},
          partial_{static_cast<std::size_t>(size.width) * factors.order * factors.order},
          result_{pixel_count(size) * factors.order} {
        cublasHandle_t handle = nullptr;
        check(cublasCreate(&handle), "starting");
        handle_.reset(handle);
    }

    Method method() {
        return {[this](const Scene& scene) { factors_.update_matrices(scene); },
                [this](const Launch& launch) { multiply(launch.width, launch.height); }, false};
    }

private:
    // cuBLAS reads our rows as columns, so these are the transposed products.
    void multiply(int width, int height) {
        constexpr float one = 1;
        constexpr float zero = 0;
        const int order = factors_.order;
        const TensorLaunch tensor = factors_.arguments();
        check(cublasSgemm(handle_.get(), CUBLAS_OP_N, CUBLAS_OP_N, width, order * order, order, &one,
                          tensor.column_basis, width, factors_.matrices(), order, &zero, partial_.data(), width),
              "W = T·N");
        check(cublasSgemmStridedBatched(handle_.get(), CUBLAS_OP_N, CUBLAS_OP_T, width, height, order, &one,
                                        partial_.data(), width, 1LL * width * order, tensor.row_basis, height, 0, &zero,
                                        result_.data(), width, 1LL * width * height, order),
              "R = M·W");
    }

    Factors& factors_;
    DeviceArray<float> partial_;
    DeviceArray<float> result_;
    Owned<cublasHandle_t, cublasDestroy> handle_;
};

exact::Picture draw_for_audit(const Method& method, const Scene& scene, Size size, unsigned* pixels) {
    exact::Picture picture{size};
    const DeviceArray<double> depth{picture.depth.size()};
    const DeviceArray<float> normals{picture.normals.size()};
    Launch launch = describe_view(scene, size, pixels);
    launch.depth = depth.data();
    launch.normals = normals.data();
    if (method.prepare) method.prepare(scene);
    method.enqueue(launch);
    depth.download(picture.depth);
    normals.download(picture.normals);
    return picture;
}

Measurement run(const Method& method, const exact::Subject& subject, const TimingPlan& plan, int judged_pixels) {
    const DeviceArray<unsigned> pixels{pixel_count(plan.size)};
    DeviceTimer timer;
    const auto draw = [&](const Scene& scene, bool stages) {
        if (method.prepare) method.prepare(scene);
        const Launch launch = describe_view(scene, plan.size, pixels.data());
        FrameStats stats;
        if (stages) {
            stats.stages[0] = timer.time([&] { method.enqueue(launch); });
        } else {
            method.enqueue(launch);
            check(cudaStreamSynchronize(nullptr), "running a baseline");
        }
        return stats;
    };
    Measurement result{time_frames(draw, subject.scene, plan), {}};
    if (method.draws) {
        result.audit = subject.judge(draw_for_audit(method, subject.scene, plan.size, pixels.data()), judged_pixels);
    }
    return result;
}

}  // namespace

struct Baselines::State {
    const exact::Subject& subject;
    KernelLibrary kernels;
};

Baselines::Baselines(const exact::Subject& subject)
    : state_{new State{subject, KernelLibrary{compile_kernels(kernel_source(subject.scene, subject.model()))}}} {}

Baselines::~Baselines() = default;

std::vector<std::optional<Measurement>> Baselines::measure(const TimingPlan& plan, int judged_pixels) const {
    const exact::Subject& subject = state_->subject;
    const KernelLibrary& kernels = state_->kernels;
    const auto measured = [&](const Method& method) { return run(method, subject, plan, judged_pixels); };
    std::optional<Measurement> fused;
    std::optional<Measurement> library;
    if (const std::optional<int> degree = tensor_degree(subject.model())) {
        Factors factors{subject, *degree, plan.size};
        fused = measured(one_tensor(kernels.kernel("one_tensor"), factors));
        library = measured(LibraryProduct{factors, plan.size}.method());
    }
    return {fused, measured(compiled_formula(kernels.kernel("per_ray"))),
            measured(compiled_formula(kernels.kernel("march"))), library, measured(clear())};
}

FrameTiming Baselines::time_lit(const TimingPlan& plan) const {
    Method method = compiled_formula(state_->kernels.kernel("lit_per_ray"));
    method.draws = false;  // Its camera rays are judged without the light.
    return run(method, state_->subject, plan, 0).timing;
}

}  // namespace zeroset::bench
