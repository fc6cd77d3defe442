# The flags of the profile-guided build: see docs/performance.md.
profile = get_option('profile')
lto_arguments = []
trimming = ['-Wl,--gc-sections']

# Guessing an indirect call's target would suit the training scripts, and no others.
no_guesses = '-mllvm=-disable-vp'

# What the profile finds hot is optimized for speed, and the rest for size.
size_limits = [
  '-profile-summary-cutoff-hot=999000',
  '-pgso-cutoff-instr-prof=999000',
  '-pgso-lwss-only=false',
  '-hot-callsite-threshold=325',
  '-inline-threshold=50',
  '-inlinehint-threshold=75',
  '-inlinecold-threshold=10',
  '-inline-cold-callsite-threshold=10',
]

if profile == 'generate'
  add_project_arguments('-fprofile-generate', no_guesses, language: 'cpp')
  add_project_link_arguments('-fprofile-generate', language: 'cpp')
elif profile != ''
  add_project_arguments('-fprofile-use=' + profile, '-fno-asynchronous-unwind-tables', no_guesses, language: 'cpp')
  foreach limit : size_limits + '-pgo-cold-func-opt=minsize'
    add_project_arguments('-mllvm=' + limit, language: 'cpp')
  endforeach
  foreach limit : size_limits
    lto_arguments += '-Wl,-mllvm,' + limit
  endforeach
  lto_arguments += '-Wl,--thinlto-cache-dir=lto-cache'
  trimming += ['-Wl,--icf=all', '-Wl,-O2', '-Wl,-z,pack-relative-relocs', '-Wl,-z,keep-text-section-prefix']
endif
