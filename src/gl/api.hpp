#pragma once

// The OpenGL functions, from either generation of glad. Private to this folder.

#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
inline bool load_glad(void* (*find)(const char*)) {
  return gladLoadGL(reinterpret_cast<GLADloadfunc>(find)) != 0;
}
#else
#include <glad/glad.h>
inline bool load_glad(void* (*find)(const char*)) { return gladLoadGLLoader(find) != 0; }
#endif
