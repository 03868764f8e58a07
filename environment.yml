# A toolchain and every dependency, without root: see docs/installing.md.
name: iklab
channels:
  - conda-forge
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - ccache
  - pkg-config
  - git
  - sdl2
  - imgui=1.92
  - glad=0.1
  - glm=1.0
  - draco
  - nlohmann_json
  - cli11
  - fmt
  - utfcpp
  - glib
  - libpng
  - zlib
  - libjpeg-turbo
  - freetype
  - lua=5.4
  - cairo
  - expat
  - giflib
  - font-inter
  - font-ttf-dejavu-sans-mono
  - libvulkan-headers
  - ffmpeg
  - gtest
  - gmock
  - librsvg
