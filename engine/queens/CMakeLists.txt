target_sources(engine PRIVATE
  count.c
  counting/border.c
  counting/rows.c
  counting/rows_avx2.c
  counting/search.c
  counting/symmetric.c
)
