# Embeds scenes, lessons, styles, Lua, engine projects, shaders and fonts, so that the program runs from anywhere.
file(GLOB files CONFIGURE_DEPENDS scenes/*.json lessons/*.json styles/*.style lua/*.lua projects/*/*
     site.css ${PROJECT_SOURCE_DIR}/shaders/*)
set(IKLAB_PLAYER "" CACHE FILEPATH "The web player, iklab.js, that scripts/web builds")
if(EXISTS "${IKLAB_PLAYER}")
  list(APPEND files ${IKLAB_PLAYER})
endif()
include(${PROJECT_SOURCE_DIR}/cmake/assets.cmake)
iklab_assets(${files} ${IKLAB_FONT_Regular} ${IKLAB_FONT_SemiBold} ${IKLAB_FONT_Code})
