! Every kind of item, mode, inquiry and condition gives what it gives with gfortran, byte for byte.
!
! RUN: gfortran %s -o %t.peer && mkdir peer && (cd peer && %t.peer > output)
! RUN: for level in 0 3; do %situ -O$level %s -o %t && mkdir $level && (cd $level && %t > output) && diff -r peer $level \
! RUN:   || exit 1; done
program every_transfer_equals_gfortran
  implicit none
  type :: part
    integer(1) :: tag
    real(8) :: position(-1:0)
    character(2) :: names(2)
  end type
  type :: whole
    logical(2) :: flag
    type(part) :: parts(2)
    complex :: z
  end type
  type(whole) :: records(3)
  integer :: i, j, status, grid(3, 4)
  character(120) :: message

  grid = reshape([(i*i - 20, i = 1, 12)], shape(grid))
  do i = 1, 3
    records(i) = whole(i > 1, [(part(i + j, [i/3d0, -j*1d30], ['a'//achar(48 + i), '"''']), j = 1, 2)], cmplx(i, -i))
  end do
  call items
  call edit_descriptors
  call modes
  call internal_files
  call namelists(records(2:3), grid(:, 2:))
  call positioning
  call inquiries
  call conditions
contains
  subroutine items
    logical :: yes
    yes = grid(1, 1) < 0
    open (10, file='items', form='unformatted')
    write (10) yes, logical(yes, 1), logical(yes, 2), logical(.not. yes, 8), grid > 0
    write (10) -int(i, 1), -int(i, 2), -i, -int(i, 8), -real(i), -dble(i), cmplx(i, -i), cmplx(-i, i, 8)
    write (10) records, records(::2)%parts(2), records%z, records%parts(1)%names(2)(2:), grid(3:1:-1, [4, 1])
    write (10) grid(:, 1:0), records(1:0), records%parts(1)%names(1)(1:0)
    close (10)
    open (10, file='swapped', form='unformatted', convert='swap')
    write (10) records%z, records(2), cmplx(grid, 1, 8)
    rewind (10)
    read (10) records(3:1:-1)%z
    close (10)
    print *, records, transpose(grid), records%z%im, (grid(i, :i), ('|', j = 1, i), i = 1, 3), i, j
    print *, -huge(0_1), -huge(0_2), -huge(0), -huge(0_8), tiny(0.0), huge(0d0), 1d-310, 1e8, 1e9, 0.1, 0.01
    print *, 'a', records%parts(1)%names(1)(1:0), grid(1:0, 1), 'b', 1, ''
  end subroutine

  subroutine edit_descriptors
    character(*), parameter :: formats(*) = [character(24) :: '(*(f9.3))', '(*(f0.2,:,","))', '(3e14.5e3)', &
      '(2p,4d13.4)', '(sp,*(es11.2))', '(*(en12.2))', '(*(g12.4))', '(*(g0.3,1x))', '(dc,ru,*(f8.1))', '(rz,*(z9))', &
      '(t9,f5.1,tl12,f5.1,/)', '(2(f4.0,"x"),(es9.1))']
    character(5) :: pieces(4) = ['(i3, ', '?    ', '2i6.4', ')    ']
    do i = 1, size(formats)
      print formats(i), 0.0, -0.0, 1.25, -12345.678, 1e-20, (2.5, -3.5)
    end do
    pieces(2) = ''
    print pieces, grid
    print 10, 255, 255, 255, .true., 'abc', 'abc'
10  format(b12.10, o5, z4.3, l3, a2, a5, 2x, 'it''s', :, 'never')
    write (*, '(a, t10, i2)', advance='no') 'no', 1
    write (*, '(tl2, a)') 'advance'
  end subroutine

  subroutine modes
    character(12) :: line
    character(6) :: word
    real :: x(2)
    write (*, *, decimal='comma', sign='plus', delim='quote') 1.5, (1.5, 2), 'a"b', 7
    write (*, '(f5.1)', round='down') 0.29
    line = '1 2 3,5'
    read (line, '(i3, f4.0)', blank='zero', decimal='comma') i, x(1)
    read (line, '(a20)', pad='no', iostat=status) word
    print *, i, x(1), status
    open (10, file='modes', delim='apostrophe', decimal='comma', sign='plus', round='up')
    write (10, *) x(1), 'it''s', grid
    open (10, decimal='point', delim='none')
    write (10, *) x(1), 'it''s'
    close (10)
    line = '2*7 ,, 4/ 5'
    read (line, *) grid(2, :), grid(1, 1)
    print *, grid
  end subroutine

  subroutine internal_files
    character(7) :: page(3, 2)
    character(:), allocatable :: text
    page = '.'
    write (page(3:1:-2, :), '(i3)') 1, 2, 3
    write (page(2, :)(3:5), '(a)') 'ab', 'cd'
    print '(*(a, "|"))', page
    read (page(3:1:-2, 1), *) grid(1, 1:2)
    write (page(:, 2), '(i2)', iostat=status, iomsg=message) grid
    call report
    text = repeat('.', 4)
    write (text, '(a)', iostat=status, iomsg=message) 'too long'
    call report
    read (text(1:0), '(i1)', iostat=status, iomsg=message) i
    call report
    print *, grid(1, :)
  end subroutine

  subroutine namelists(some, section)
    type(whole), intent(inout) :: some(0:)
    integer, intent(inout) :: section(-1:, :)
    character(:), allocatable :: title
    complex(8), pointer :: z
    character(160) :: line
    namelist /group/ some, section, title, z
    title = 'it''s "so"'
    allocate (z, source=(1d0, 2d0))
    line = '&GROUP some(1)%parts(2)%position(0)=8 section(0,1:3:2)=2*5 some(0)%parts(1)%names(2)(1:1)="q" z=(3,4) /'
    read (line, group)
    write (*, group)
    write (*, nml=group, delim='apostrophe', decimal='comma')
    line = '&group section(2,1)=0 /'
    read (line, group, iostat=status, iomsg=message)
    call report
    deallocate (z)
  end subroutine

  subroutine positioning
    character(4) :: word
    open (10, file='sequential')
    write (10, '(i0)') 1, 22, 333
    backspace (10)
    endfile (10)
    close (10)
    open (10, file='sequential', position='append', action='readwrite', status='old')
    write (10, '(a)') 'abcdef'
    backspace (10)
    do i = 1, 3
      read (10, '(a)', advance='no', size=j, iostat=status) word
      if (status /= -1) print *, word, j, status
    end do
    open (11, file='direct', access='direct', form='formatted', recl=6)
    write (11, '(i4)', rec=3) 3, 4
    write (11, '(a)', rec=1) 'one', 'two'
    open (12, file='stream', access='stream')
    write (12, pos=4) 'tail', 1_2
    write (12, pos=1) 'top'
    open (13, file='text_stream', access='stream', form='formatted', encoding='utf-8', action='write')
    write (13, '(a)') 'a'//new_line('a')//'b'
    flush (13)
  end subroutine

  subroutine inquiries
    character(12) :: answers(22)
    integer(8) :: numbers(5)
    logical :: flags(3)
    do i = 9, 13
      answers = '?'
      numbers = -7
      inquire (i, access=answers(1), action=answers(2), asynchronous=answers(3), blank=answers(4), convert=answers(5), &
               decimal=answers(6), delim=answers(7), direct=answers(8), encoding=answers(9), form=answers(10), &
               formatted=answers(11), name=answers(12), pad=answers(13), position=answers(14), read=answers(15), &
               readwrite=answers(16), round=answers(17), sequential=answers(18), sign=answers(19), stream=answers(20), &
               unformatted=answers(21), write=answers(22), nextrec=numbers(1), number=numbers(2), pos=numbers(3), &
               recl=numbers(4), size=numbers(5), exist=flags(1), named=flags(2), opened=flags(3))
      print *, answers, numbers, flags
    end do
    inquire (file='items  ', exist=flags(1), opened=flags(2), number=i, size=j, read=answers(1))
    print *, flags(:2), i, j, answers(1)
    inquire (iolength=j) records, grid(::2, :), (message(:i), i = 1, 3)
    print *, j
  end subroutine

  subroutine conditions
    character(8) :: bad
    bad = '(i3,q)'
    write (10, bad, iostat=status, iomsg=message) 1
    call report
    read (11, '(i4)', rec=9, iostat=status, iomsg=message) i
    call report
    read (12, pos=8, iostat=status, iomsg=message) grid
    call report
    read (13, *, iostat=status, iomsg=message) i
    call report
    write (12, *, iostat=status, iomsg=message) grid
    call report
    i = -3
    write (i, *, iostat=status, iomsg=message) records
    call report
    open (14, file='stream', status='new', iostat=status, iomsg=message)
    call report
    open (14, file='other', access=bad, iostat=status, iomsg=message)
    call report
    close (13, status=bad, iostat=status, iomsg=message)
    call report
    rewind (11, iostat=status, iomsg=message)
    call report
    backspace (11, iostat=status, iomsg=message)
    call report
    endfile (11, iostat=status, iomsg=message)
    call report
    flush (14, iostat=status, iomsg=message)
    call report
    wait (12, iostat=status, iomsg=message)
    call report
  end subroutine

  subroutine report
    if (status == 0) message = ''
    print '(i6, 1x, a)', status, trim(message)
  end subroutine
end program
