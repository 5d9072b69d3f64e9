add_library(test_support STATIC cases.c random_games.c)
target_link_libraries(test_support PUBLIC engine PkgConfig::JANSSON PkgConfig::CMOCKA)
target_compile_definitions(test_support PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
