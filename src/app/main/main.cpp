#include <SDL_main.h>  // Where a system needs it, this hands main its arguments in UTF-8.

#include "app/commands.hpp"

int main(int argc, char* argv[]) { return app::run(argc, argv); }
