add_library(gomocup STATIC blocks.c declined.c limits.c session.c stones.c words.c yixin.c)
target_link_libraries(gomocup PUBLIC engine)
