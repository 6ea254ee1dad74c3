module grid
  real :: cells(64)
end module
