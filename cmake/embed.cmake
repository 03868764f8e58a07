# Writes the file INPUT to OUTPUT as a C++ string_view named SYMBOL. A string compiles many times as fast as an array.
file(READ ${INPUT} hex HEX)
string(REGEX REPLACE "(..)(..)(..)(..)(..)(..)(..)(..)" "\\\\x\\1\\\\x\\2\\\\x\\3\\\\x\\4\\\\x\\5\\\\x\\6\\\\x\\7\\\\x\\8" bytes "${hex}00000000000000")
file(SIZE ${INPUT} size)
math(EXPR length "4 * ${size}")
string(SUBSTRING "${bytes}" 0 ${length} bytes)
file(WRITE ${OUTPUT} "#include <string_view>
std::string_view ${SYMBOL}() { return {\"${bytes}\", ${size}}; }
")
