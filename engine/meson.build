engine_sources = files('call_statistics.cpp', 'copy_report.cpp', 'engine.cpp', 'leaks.cpp', 'listing.cpp', 'superglobals.cpp', 'unit_loader.cpp')
subdir('command')
subdir('session')
subdir('tokenizer')
subdir('zend')

engine_layers = [frontend_dep, compiler_dep, optimizer_dep, vm_dep]
engine_lib = static_library('engine', engine_sources, cpp_pch: pch, dependencies: engine_layers)

engine_deps = {}
foreach kind, dispatch_lib : dispatch_libs
  engine_deps += {kind: declare_dependency(link_with: [engine_lib, dispatch_lib], dependencies: [engine_layers, zend_dep])}
endforeach
engine_dep = engine_deps[dispatch]
