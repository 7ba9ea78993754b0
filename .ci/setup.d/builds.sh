# The compilers whose output the tracing tests read. tsc comes with the linters.
pinned compilers from_npm 'esbuild terser' esbuild@0.28.2 terser@5.51.4
