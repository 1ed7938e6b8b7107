! The refusal names the feature, whatever the rank of the target.
logical function points_at(p, row)
  real, pointer :: p(..), row(:)
  points_at = associated(p, row) ! error: not supported: ASSOCIATED of an assumed-rank pointer with a target
end
