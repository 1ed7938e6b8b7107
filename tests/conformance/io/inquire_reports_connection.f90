! F2018 12.10.2: INQUIRE gives the modes that OPEN set, in variables of any kind.
program inquire_reports_connection
  implicit none
  character(*), parameter :: path = 'inquire_reports_connection.tmp'
  character(12) :: answer(19)
  character(200) :: name
  logical(1) :: exists
  logical(8) :: opened
  logical :: named
  integer(2) :: number
  integer(8) :: length

  open (unit=17_2, file=path//'  ', status='replace', action='write', access='sequential', form='formatted', &
        recl=120, blank='zero', position='append', delim='quote', pad='no', decimal='comma', encoding='utf-8', &
        round='down', sign='plus')
  inquire (17, access=answer(1), action=answer(2), blank=answer(3), decimal=answer(4), delim=answer(5), &
           direct=answer(6), encoding=answer(7), form=answer(8), formatted=answer(9), pad=answer(10), &
           read=answer(11), readwrite=answer(12), round=answer(13), sequential=answer(14), sign=answer(15), &
           stream=answer(16), unformatted=answer(17), write=answer(18), asynchronous=answer(19), &
           name=name, named=named, recl=length)
  if (any(answer /= [character(12) :: 'SEQUENTIAL', 'WRITE', 'ZERO', 'COMMA', 'QUOTE', 'NO', 'UTF-8', 'FORMATTED', &
                     'YES', 'NO', 'NO', 'NO', 'DOWN', 'YES', 'PLUS', 'NO', 'NO', 'YES', 'NO'])) error stop 1
  if (.not. named .or. index(name, path) == 0 .or. length /= 120) error stop 2
  inquire (file=path, exist=exists, opened=opened, number=number)
  if (.not. exists .or. .not. opened .or. number /= 17) error stop 3
  close (17, status='delete')
  inquire (file=path, exist=exists, opened=opened, number=number, position=answer(1))
  if (exists .or. opened .or. number /= -1 .or. answer(1) /= 'UNDEFINED') error stop 4
end program
