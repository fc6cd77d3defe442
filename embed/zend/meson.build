# The API casts some callbacks, such as GINIT, to another function type.
casts_functions = cpp.get_supported_arguments('-fno-sanitize=function')

zend_lib = static_library(
  'zend',
  sources['zend'],
  dependencies: common,
  # Every program carries this layer, and few run it.
  cpp_args: unprofiled + casts_functions,
  override_options: get_option('optimization') in ['2', '3'] ? ['optimization=s'] : [],
)

# Only extensions call most of it, and they find it among the symbols of the program that loads them.
zend_link_args = ['-Wl,--export-dynamic-symbol=calf_zend_*']

# An installed calf-zend.pc and one in the build folder differ only in where the headers are.
install_subdir('../../include/zend', install_dir: get_option('includedir') / 'calf')
import('pkgconfig').generate(
  name: 'calf-zend',
  description: 'The PHP 5 extension API, for extensions that calf loads',
  subdirs: [],
  # A fatal error unwinds through an extension's frames.
  extra_cflags: ['-I${zendincludedir}', '-I${zendincludedir}/Zend', '-I${zendincludedir}/TSRM', '-funwind-tables'],
  variables: {'zendincludedir': '${includedir}/calf/zend'},
  uninstalled_variables: {'zendincludedir': meson.project_source_root() / 'include/zend'},
)
