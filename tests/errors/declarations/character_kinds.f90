! Only assignment converts between the kinds of strings.
! flags: -fbackslash
program character_kinds
  character(4, 4) :: wide = 4_'\u20ac'
  character(4) :: plain = '\u20ac' ! error: only a string of kind 4 can hold a character above 255
  namelist /group/ wide
  write (*, group) ! error: not supported: a string of kind 4 in a namelist
  wide = wide // 'a' ! error: '//' is not defined for character(kind=4) and character
  wide = max(wide, 'a') ! error: like the first
  open (1, file=wide) ! error: must be a string of the default kind
  print wide ! error: a format must be a string of the default kind
  call get_command(wide) ! error: must be a string of the default kind
  select case (wide)
  case ('a') ! error: a CASE value must be a scalar of the selector's type
  end select
end program
