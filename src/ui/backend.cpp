#include "ui/backend.hpp"

#include <SDL.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if IMGUI_VERSION_NUM >= 19200
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <utility>

#include "picture/font.hpp"

namespace ui {
namespace {

/// In the order of Type. Sizes are line heights in points.
constexpr picture::Font types[]{{16}, {15}, {17, true}, {22, true}, {17.5}, {.size = 14.5, .code = true}};

ImVec2 narrow(const Vec2& v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }

}  // namespace

Backend::Backend(SDL_Window* window) : window_(window), context_(ImGui::CreateContext()) {
  ImGui::SetCurrentContext(context_);
  ImGui::GetIO().IniFilename = nullptr;
  if (window_) ImGui_ImplSDL2_InitForOpenGL(window_, SDL_GL_GetCurrentContext());
  ImGui_ImplOpenGL3_Init("#version 330 core");
}

Backend::~Backend() {
  ImGui::SetCurrentContext(context_);
  ImGui_ImplOpenGL3_Shutdown();
  if (window_) ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext(context_);
}

void Backend::feed(SDL_Event event) {
  ImGui::SetCurrentContext(context_);
  const bool left_window = event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_LEAVE;
  if (left_window && buttons_ == std::array<bool, 3>{}) pointer_ = Vec2{-1e6};
  if (event.type == SDL_MOUSEMOTION) {
    pointer_ = Vec2(event.motion.x, event.motion.y) * points_per_unit_;
    return;
  }
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) {
    constexpr Uint8 in_order[]{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
    pointer_ = Vec2(event.button.x, event.button.y) * points_per_unit_;
    for (std::size_t i = 0; i < buttons_.size(); ++i) {
      if (event.button.button == in_order[i]) buttons_[i] = event.type == SDL_MOUSEBUTTONDOWN;
    }
  }
  ImGui_ImplSDL2_ProcessEvent(&event);
#if IMGUI_VERSION_NUM < 19200
  if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP) {
    ImGuiIO& io = ImGui::GetIO();  // The backend polls these too.
    const Uint16 held = event.key.keysym.mod;
    io.KeyCtrl = (held & KMOD_CTRL) != 0;
    io.KeyShift = (held & KMOD_SHIFT) != 0;
    io.KeyAlt = (held & KMOD_ALT) != 0;
  }
#endif
}

void Backend::load_fonts() {
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 19200
  if (!io.Fonts->Fonts.empty()) return;  // It rasterises on demand.
  const double scale = 1;
#else
  const double scale = std::clamp(scale_, 0.25, 6.0);
  const bool replacing = !io.Fonts->Fonts.empty();  // The first frame makes the first texture.
  if (replacing) ImGui_ImplOpenGL3_DestroyFontsTexture();
  io.Fonts->Clear();
  io.FontGlobalScale = static_cast<float>(1 / scale);
#endif
  // Latin, Greek and Cyrillic; small letters, punctuation, arrows, mathematics and a tick.
  static constexpr ImWchar letters[]{0x20,   0x17F,  0x391,  0x3F5,  0x400,  0x45F,  0x1D40, 0x1D40,
                                     0x1D62, 0x1D65, 0x2010, 0x209C, 0x2113, 0x211D, 0x2190, 0x21A6,
                                     0x21D2, 0x21D2, 0x2200, 0x22A5, 0x22C5, 0x22C5, 0x22EF, 0x22EF,
                                     0x2713, 0x2713, 0x27E8, 0x27E9, 0};
  for (const picture::Font& type : types) {
    for (const bool fallback : {false, true}) {
      const std::string_view file = picture::font_file(fallback ? picture::Font{.code = !type.code} : type);
      ImFontConfig config;
      config.FontDataOwnedByAtlas = false;
      config.MergeMode = fallback;
      config.OversampleH = scale < 2 ? 2 : 1;
      io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                     static_cast<float>(type.size * scale), &config, letters);
    }
  }
#if IMGUI_VERSION_NUM < 19200
  if (replacing) ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void Backend::begin(const Vec2& pixels, double scale, double seconds) {
  ImGui::SetCurrentContext(context_);
  ImGuiIO& io = ImGui::GetIO();
  if (std::exchange(scale_, scale) != scale) load_fonts();
  ImGui_ImplOpenGL3_NewFrame();
  if (window_) {
    ImGui_ImplSDL2_NewFrame();
    points_per_unit_ = pixels.x / scale / std::max(1.0F, io.DisplaySize.x);
  }
  // The backend polls the pointer in the window's units, and may run ahead of the events.
#if IMGUI_VERSION_NUM >= 19200
  io.ConfigInputTrickleEventQueue = false;
  ImGui::GetStyle().Colors[ImGuiCol_InputTextCursor] = ImGui::GetStyle().Colors[ImGuiCol_Text];
  io.AddMousePosEvent(narrow(pointer_).x, narrow(pointer_).y);
#else
  io.MousePos = narrow(pointer_);
  std::ranges::copy(buttons_, io.MouseDown);
#endif
  io.DisplaySize = narrow(pixels / scale);
  io.DisplayFramebufferScale = narrow(Vec2{scale});
  io.DeltaTime = std::max(static_cast<float>(seconds), 1e-4F);
  ImGui::NewFrame();
}

void Backend::end() { ImGui::Render(); }

void Backend::draw(const Vec2& corner, const Vec2& size) const {
  ImGui::SetCurrentContext(context_);
  ImDrawData* data = ImGui::GetDrawData();
  data->DisplayPos = narrow(corner / scale_);
  data->DisplaySize = narrow((size + 0.01) / scale_);  // The backend rounds down.
  ImGui_ImplOpenGL3_RenderDrawData(data);
}

bool Backend::typing() const {
  ImGui::SetCurrentContext(context_);
  return ImGui::GetIO().WantTextInput;
}

void push_type(Type type) {
  ImFont* font = ImGui::GetIO().Fonts->Fonts[static_cast<int>(type)];
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font, font->LegacySize);
#else
  ImGui::PushFont(font);
#endif
}

void pop_type() { ImGui::PopFont(); }

double baseline_share() {
#if IMGUI_VERSION_NUM >= 19200
  return ImGui::GetFontBaked()->Ascent / ImGui::GetFontBaked()->Size;
#else
  return ImGui::GetFont()->Ascent / ImGui::GetFont()->FontSize;
#endif
}

void begin_scroll(const char* id, const Vec2& size, bool padded) {
  // The scroll bar then stands in the padding, so that no text wraps anew when it appears.
  if (padded)
    ImGui::SetNextWindowContentSize(
        {ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().WindowPadding.x - 2, 0});
#if IMGUI_VERSION_NUM >= 19200
  ImGui::BeginChild(id, narrow(size), padded ? ImGuiChildFlags_AlwaysUseWindowPadding : 0);
#else
  ImGui::BeginChild(id, narrow(size), false, padded ? ImGuiWindowFlags_AlwaysUseWindowPadding : 0);
#endif
}

}  // namespace ui
