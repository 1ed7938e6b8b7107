# --explain reports every array temporary that the final IR has, and no other.
# RUN: python3 %S/compare_with_ir.py %situ %root/tests/conformance/rungs/{stencils,unpredictable_subscripts}.f90 \
# RUN:     %S/reasons.f90
