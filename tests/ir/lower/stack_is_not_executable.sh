# An internal procedure that is passed as an argument needs a trampoline, but no executable stack.
# RUN: %situ -S %root/tests/conformance/procedures/internal_procedures_reach_their_host.f90 -o - | FileCheck %s
# CHECK: .section ".note.GNU-stack","",@progbits
