# Lets clangd read Cilk, as its serial elision. Made by `heddle lsp --clangd-settings`.
CompileFlags:
  Add:
    - '-isystem@INCLUDE@'
    - -D__cilk=300
    - -D__HEDDLE_SERIAL__
    - -D_Cilk_spawn=
    - -D_Cilk_sync=((void)0)
    - -D_Cilk_scope=
    - -D_Cilk_for=for
    - -D_Hyperobject(...)=
    # A reducer's functions and a grain size mean nothing in the elision.
    - -Wno-unused-function
    - -Wno-unknown-pragmas
  # OpenCilk's and Cilk Plus's options, which clangd would refuse.
  Remove: [-fopencilk, -fcilkplus, -fcilktool=*, -fsanitize=cilk, --heddle-tool=*, --serial]
