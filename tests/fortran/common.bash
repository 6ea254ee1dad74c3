# shellcheck shell=bash
# What the tests of Fortran share.
# shellcheck disable=SC2016 # !$omp is Fortran
# shellcheck source=tests/project/common.bash
source "$HEDDLE_SOURCE/tests/project/common.bash"

# The program is first by name, and needs both modules. It races if `step` is not 0.
write_sources() {
    put a_main.f90 'program sim' '  use Solver' '  call solve()' 'end program'
    put b_solver.f90 'module solver' '  use sizes' 'contains' '  subroutine solve()' \
        '    real :: a(20) = 0' '    !$omp parallel do' '    do i = 1, 9' '      a(i) = a(i + step)' \
        '    end do' '  end subroutine' 'end module'
    put c_sizes.f '      MODULE SIZES' "      INCLUDE 'step.inc'" '      END MODULE'
    set_step 0
}

set_step() {
    put step.inc "      INTEGER, PARAMETER :: STEP = $1"
}

expect_no_modules() {
    expect_equal '' "$(find . -name '*.mod' -not -path './.heddle/*')"
}
