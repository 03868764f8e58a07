// The WebAssembly module's one function.

#include "web/player/player.hpp"

/// The reply lasts until the next call.
extern "C" const char* iklab_call(const char* request) {
  static web::Player player;
  static std::string reply;
  reply = player.call(request);
  return reply.c_str();
}
