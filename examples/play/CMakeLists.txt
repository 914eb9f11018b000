find_package(SDL2 REQUIRED)
find_package(OpenGL REQUIRED)

add_executable(play main.cpp controls.cpp game.cpp hud.cpp scene.cpp shapes.cpp)
fpssim_configure_target(play)
set_target_properties(play PROPERTIES UNITY_BUILD ON)
target_link_libraries(play PRIVATE fpssim::fpssim SDL2::SDL2 OpenGL::GL)
