#pragma once

namespace calf {
class Library;
}

namespace calf::reflection {

void add_attribute_class(Library& library);
void add_class_classes(Library& library);
void add_class_constant_class(Library& library);
void add_constant_class(Library& library);
void add_coroutine_classes(Library& library);
void add_enum_classes(Library& library);
void add_extension_classes(Library& library);
void add_function_classes(Library& library);
void add_method_class(Library& library);
void add_parameter_class(Library& library);
void add_property_class(Library& library);
void add_reference_class(Library& library);
void add_type_classes(Library& library);

} // namespace calf::reflection
