! F2018 14.2.2: a module passes on the names that it uses, unless it renames them, lists others, or makes them private.
module origin
  integer :: kept = 1, renamed = 2, hidden = 3, unlisted = 4
end module
module relay
  use origin
end module
module changes
  use relay, other => renamed
  private :: hidden
end module
module far
  use changes
end module
module closed
  use relay
  private
  public :: kept
end module
module behind_closed
  use closed
end module
module listing
  use relay, only: kept
end module
module behind_listing
  use listing
end module
module both_ways
  use far
  use relay
end module

program names_along_a_chain
  implicit none
  integer :: kept = -1, renamed = -2, hidden = -3, unlisted = -4, other = -5
  block
    use far
    if (any([kept, renamed, hidden, unlisted, other] /= [1, -2, -3, 4, 2])) error stop 1
  end block
  block
    use behind_closed
    if (any([kept, renamed, hidden, unlisted, other] /= [1, -2, -3, -4, -5])) error stop 2
  end block
  block
    use behind_listing
    if (any([kept, renamed, hidden, unlisted, other] /= [1, -2, -3, -4, -5])) error stop 3
  end block
  block
    use both_ways
    if (any([kept, renamed, hidden, unlisted, other] /= [1, 2, 3, 4, 2])) error stop 4
  end block
end program
