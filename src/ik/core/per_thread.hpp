#pragma once

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace ik::detail {

/// The calling thread's own value of this type.
template <class Value>
Value& per_thread() {
#ifdef __MINGW32__
  // MinGW frees a thread_local's memory before it runs its destructor, so the value lives on the heap.
  thread_local Value* value = nullptr;
  if (!value) {
    value = new Value;
    abi::__cxa_thread_atexit([](void* ended) { delete static_cast<Value*>(ended); }, value, nullptr);
  }
  return *value;
#else
  thread_local Value value;
  return value;
#endif
}

}  // namespace ik::detail
