# Fails the build if a library of the portable core calls for threads, files, processes, GL or the desktop's code.
# Run with -DNM=... -DLIBRARY=...

execute_process(COMMAND ${NM} --demangle --undefined-only ${LIBRARY} OUTPUT_VARIABLE symbols ERROR_QUIET
                COMMAND_ERROR_IS_FATAL ANY)
set(forbidden
    "pthread_create" "std::(__1::)?(thread|condition_variable|__future_base)"
    "std::(__1::__fs::)?filesystem" "std::(__1::)?basic_(filebuf|[io]?fstream)" "(f|p)?open(64)?\n"
    "(posix_spawn|fork|system|exec[lv])" "(glad_|SDL_|ImGui::)" "(os|store|image|capture|gl|ui|app)::")
foreach(pattern IN LISTS forbidden)
  if(symbols MATCHES " U _?(${pattern})")
    file(REMOVE ${LIBRARY})
    message(FATAL_ERROR "${LIBRARY} is part of the portable core, and must not use ${CMAKE_MATCH_1}")
  endif()
endforeach()
