target_sources(protocol PRIVATE board.c check.c count.c list.c solve.c trace.c)
