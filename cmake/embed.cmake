# Writes the file INPUT to OUTPUT as a C++ string_view named SYMBOL.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(................................)" "\\1\n" hex "${hex}")
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${hex}")
file(WRITE ${OUTPUT} "#include <string_view>
static const unsigned char bytes[] = {${bytes}0};
std::string_view ${SYMBOL}() { return {reinterpret_cast<const char*>(bytes), sizeof bytes - 1}; }
")
