#include <curand.h>
#include <torch/extension.h>

// cuRAND's host generator gives the same numbers as a GPU would, and needs none.
static torch::Tensor uniform(int64_t count, uint64_t seed)
{
    torch::Tensor numbers = torch::empty({count}, torch::kFloat32);
    curandGenerator_t generator;
    curandStatus_t status = curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
    TORCH_CHECK(status == CURAND_STATUS_SUCCESS, "cuRAND cannot start: status ", status);
    status = curandSetPseudoRandomGeneratorSeed(generator, seed);
    if (status == CURAND_STATUS_SUCCESS)
        status = curandGenerateUniform(generator, numbers.data_ptr<float>(), count);
    curandDestroyGenerator(generator);
    TORCH_CHECK(status == CURAND_STATUS_SUCCESS, "cuRAND failed: status ", status);
    return numbers;
}

PYBIND11_MODULE(TORCH_EXTENSION_NAME, module)
{
    module.def("uniform", &uniform, "Draws numbers in (0, 1].", py::arg("count"), py::arg("seed"));
}
