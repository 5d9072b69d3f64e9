add_library(gomocup STATIC limits.c session.c stones.c words.c)
target_link_libraries(gomocup PUBLIC engine)
