! GNU's intrinsics on files, as functions and as subroutines, with blanks after names and any kind of status.
program files
  implicit none
  character(400) :: here, there
  character(20) :: name = 'first.txt'
  integer :: facts(13), other(26), status, unit, old
  open (newunit=unit, file=name, access='stream')
  write (unit) 'abcde'
  flush (unit)
  call fstat(unit, facts, status)
  if (status /= 0 .or. facts(8) /= 5) error stop 1
  close (unit)
  if (access(name, 'rw') /= 0 .or. access(name, ' ') /= 0 .or. access('none', 'r') == 0) error stop 2
  if (chmod(name, 'u=rwx,go=') /= 0) error stop 3
  if (stat(name, facts) /= 0) error stop 4
  if (iand(facts(3), int(o'777')) /= int(o'700')) error stop 5
  call chmod(name, '640', status)
  call link(name, 'second.txt')
  other = -1
  call stat(name, other(::2))
  if (iand(other(5), int(o'777')) /= int(o'640') .or. other(7) /= 2 .or. any(other(2::2) /= -1)) error stop 6
  if (symlnk('second.txt', 'pointer') /= 0) error stop 7
  call lstat('pointer', facts, status)
  if (status /= 0 .or. facts(8) /= len('second.txt')) error stop 8
  call rename(path2='third.txt', path1=name, status=status)
  if (status /= 0) error stop 9
  if (unlink(name) /= 2) error stop 10
  if (ierrno() /= 2) error stop 11
  call gerror(there)
  if (there /= 'No such file or directory') error stop 12
  call unlink('third.txt')
  call unlink('second.txt')
  call unlink('pointer', status)
  if (status /= 0) error stop 13

  call umask(int(o'027'), old)
  if (umask(old) /= int(o'027')) error stop 14
  if (getcwd(here) /= 0) error stop 15
  call chdir('/')
  call getcwd(there)
  if (there /= '/') error stop 16
  if (chdir(here) /= 0) error stop 17
  call getcwd(there(:1), status)
  if (status == 0) error stop 18
end program
