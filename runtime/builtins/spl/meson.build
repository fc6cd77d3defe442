runtime_sources += files(
  'array_object.cpp',
  'array_store.cpp',
  'array_wrapper.cpp',
  'array_wrapper_serialization.cpp',
  'doubly_linked_list.cpp',
  'fixed_array.cpp',
  'heaps.cpp',
  'object_storage.cpp',
  'spl.cpp',
  'support.cpp',
  'value_list.cpp',
)
