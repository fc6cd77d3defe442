# The flags of the profile-guided build: see docs/performance.md.
profile = get_option('profile')
lto_arguments = []
handler_inlining = []
unprofiled = cpp.get_id() == 'clang' ? ['-fno-profile-generate', '-fno-profile-instr-use'] : []
trimming = ['-Wl,--gc-sections']

# Two neighbouring counts that are changed in one vector register take longer than two that are not.
if cpp.get_id() == 'clang'
  add_project_arguments('-fno-slp-vectorize', language: 'cpp')
  lto_arguments += '-Wl,-mllvm,-vectorize-slp=false'
endif

# Both builds must agree on these. Guessing an indirect call's target would suit the training scripts and no
# others, and what is inlined before the profile is read is inlined into cold code too.
counting = ['-mllvm=-disable-vp', '-mllvm=-preinline-threshold=15']

# What the profile finds hot is optimized for speed, and the rest for size.
size_limits = [
  '-profile-summary-cutoff-hot=998000',
  '-profile-summary-cutoff-cold=999950',
  '-pgso-cutoff-instr-prof=998000',
  '-pgso-lwss-only=false',
  '-inline-enable-cost-benefit-analysis=false', # It overrides the thresholds, and doubles the binary.
  '-hot-callsite-threshold=450',
  '-inline-threshold=50',
  '-inlinehint-threshold=60',
  '-inlinecold-threshold=5',
  '-inline-cold-callsite-threshold=5',
]

if profile == 'generate'
  add_project_arguments('-fprofile-generate', counting, language: 'cpp')
  add_project_link_arguments('-fprofile-generate', language: 'cpp')
elif profile != ''
  add_project_arguments('-fprofile-use=' + profile, '-fno-asynchronous-unwind-tables', counting, language: 'cpp')
  foreach limit : size_limits + '-pgo-cold-func-opt=minsize'
    add_project_arguments('-mllvm=' + limit, language: 'cpp')
  endforeach
  foreach limit : size_limits
    lto_arguments += '-Wl,-mllvm,' + limit
  endforeach
  foreach threshold : ['inline', 'inlinehint', 'inline-cold-callsite']
    handler_inlining += '-mllvm=-@0@-threshold=325'.format(threshold)
  endforeach
  lto_arguments += '-Wl,--thinlto-cache-dir=lto-cache'
  trimming += ['-Wl,--icf=all', '-Wl,-O2', '-Wl,-z,pack-relative-relocs', '-Wl,-z,keep-text-section-prefix']
endif

# The system maps code in runs of pages, so what few scripts call is kept away from what all of them do.
if get_option('function_order') != ''
  trimming += ['-Wl,--symbol-ordering-file=' + get_option('function_order'), '-Wl,--no-warn-symbol-ordering']
endif
