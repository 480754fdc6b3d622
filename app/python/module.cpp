#include "app/python/bindings.hpp"

namespace zeroset::python {
namespace {

void raise_in_python(const std::exception_ptr& error, void* input_error) {
    try {
        std::rethrow_exception(error);
    } catch (const InputError& failure) {
        PyErr_SetObject(static_cast<PyObject*>(input_error), message_of(failure.what()).ptr());
    } catch (const std::runtime_error& failure) {
        PyErr_SetObject(PyExc_RuntimeError, message_of(failure.what()).ptr());
    }
}

}  // namespace

nb::object message_of(std::string_view text) {
    return nb::bytes(text.data(), text.size()).attr("decode")("utf-8", "replace");
}

nb::list messages_of(const std::vector<std::string>& texts) {
    nb::list messages;
    for (const std::string& text : texts) messages.append(message_of(text));
    return messages;
}

}  // namespace zeroset::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): the macro's own.
    using namespace zeroset::python;
    nb::set_leak_warnings(false);  // A notebook's kernel ends with its scenes alive.
    module.attr("version") = ZEROSET_VERSION;

    nb::object input_error = nb::module_::import_("pyzeroset._errors").attr("InputError");
    nb::register_exception_translator(raise_in_python, input_error.release().ptr());

    nb::class_<Stop>(module, "Stop").def(nb::init<>()).def("request", [](Stop& stop) { stop.request_stop(); });
    bind_scenes(module);
    bind_pictures(module);
    bind_meshes(module);
}
