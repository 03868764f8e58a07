#include "app/commands.hpp"

#ifdef _WIN32

#include "os/files.hpp"

/// Has MinGW's runtime expand *.lua and the like, which Windows' shells leave to the program.
extern "C" {
int _dowildcard = -1;
}

int wmain(int count, wchar_t* words[]) {
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(os::to_text(words[i]));
  return app::run(arguments);
}

#else

int main(int count, char* words[]) { return app::run({words + 1, words + count}); }

#endif
