target_sources(engine PRIVATE
  backtrack.c
  best_first.c
  check.c
  complete.c
  completion/grid.c
  completion/weights.c
  count.c
  counting/border.c
  counting/rows.c
  counting/rows_avx2.c
  counting/search.c
  counting/symmetric.c
  list.c
  local_search.c
  placement.c
  solve.c
)
