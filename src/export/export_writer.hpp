#pragma once

// The text that an export is built from.

#include <fmt/format.h>

#include "play/frame.hpp"

namespace exporter {

struct ExportWriter {
  const scene::World& world;
  const scene::Chain& chain;
  const scene::Tuning& tuning;
  const play::ChainFrame& state;
  std::string_view comment = "//";
  std::string text;
  std::vector<std::string> lost;

  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    text += fmt::format(format, std::forward<Args>(args)...) + '\n';
  }

  /// Notes something that does not carry over, if `applies`.
  void lose(bool applies, std::string what) {
    if (applies) lost.push_back(std::move(what));
  }
};

/// A whole program that solves the chain with iklab::ik.
void write_cpp(ExportWriter& writer);

}  // namespace exporter
