target_sources(engine PRIVATE classic.c notation.c position.c rules.c)
