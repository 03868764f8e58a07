// Holds a file open as a virus scanner does: hold FILE MILLISECONDS. It prints a line once it has it.

#ifdef _WIN32

#include <windows.h>

#include <cstdio>
#include <cstdlib>

int main(int /*count*/, char* words[]) {
  if (CreateFileA(words[1], GENERIC_READ, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr) ==
      INVALID_HANDLE_VALUE)
    return 1;
  std::puts("held");
  std::fflush(stdout);
  Sleep(std::atoi(words[2]));
}

#endif
