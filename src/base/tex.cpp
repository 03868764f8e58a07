#include "base/tex.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"

namespace base {
namespace {

using Kind = Formula::Kind;

/// Commands that stand for one character, as "name character" pairs.
constexpr std::string_view named_characters =
    "alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι "
    "kappa κ lambda λ mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ "
    "omega ω "
    "Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Upsilon Υ Phi Φ Psi Ψ Omega Ω "
    "partial ∂ nabla ∇ infty ∞ ell ℓ prime ′ top ⊤ dagger † degree ° angle ∠ ldots … dots … cdots ⋯ "
    "forall ∀ exists ∃ "
    "cdot · times × pm ± mp ∓ div ÷ ast ∗ circ ∘ cup ∪ cap ∩ "
    "le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ approx ≈ equiv ≡ sim ∼ propto ∝ in ∈ notin ∉ subset ⊂ perp ⊥ "
    "parallel ‖ ll ≪ gg ≫ to → rightarrow → leftarrow ← gets ← Rightarrow ⇒ mapsto ↦ "
    "sum ∑ prod ∏ int ∫ "
    "| ‖ Vert ‖ lVert ‖ rVert ‖ vert | lvert | rvert | langle ⟨ rangle ⟩ { { } } % % $ $ & & # # _ _ ";
constexpr std::string_view function_names =
    " sin cos tan arcsin arccos arctan acos asin atan log ln exp min max det dim ker lim arg ";

std::optional<char32_t> character_named(std::string_view name) {
  const std::string list = " " + std::string(named_characters);
  const std::string key = fmt::format(" {} ", name);
  for (std::size_t at = list.find(key); at != std::string::npos; at = list.find(key, at + 1)) {
    const bool is_name = std::ranges::count(std::string_view(list).substr(0, at), ' ') % 2 == 0;
    if (is_name) return code_points(list.substr(at + key.size(), 4))[0];
  }
  return std::nullopt;
}

bool is_latin(char32_t letter) { return (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z'; }

Formula atom(char32_t letter) {
  const auto among = [&letter](std::u32string_view letters) { return letters.find(letter) != letters.npos; };
  letter = letter == '-' ? U'−' : letter == '*' ? U'∗' : letter == '\'' ? U'′' : letter;
  const Kind kind = among(U"+-−*∗·×±∓÷∘∪∩")           ? Kind::binary
                    : among(U"=<>≤≥≠≈≡∼∝∈∉⊂⊥≪≫→←⇒↦:") ? Kind::relation
                    : among(U",;")                    ? Kind::comma
                    : among(U"∑∏∫")                   ? Kind::large
                                                      : Kind::symbol;
  return {.kind = kind,
          .text = to_utf8({&letter, 1}),
          .italic = is_latin(letter) || (letter >= U'α' && letter <= U'ϵ')};
}

void restyle(Formula& formula, std::optional<bool> bold, std::optional<bool> italic) {
  formula.bold = bold.value_or(formula.bold);
  formula.italic = italic.value_or(formula.italic);
  for (Formula& part : formula.parts) restyle(part, bold, italic);
}

class TexParser {
 public:
  explicit TexParser(std::string_view source) : letters_(code_points(source)) {}

  Formula whole() {
    Formula formula = row();
    if (at_ < letters_.size()) fail("\"{}\" closes or divides nothing", token());
    return formula;
  }

 private:
  /// A character, or a command with its backslash; empty at the end.
  std::string token() {
    while (at_ < letters_.size() && letters_[at_] <= ' ') ++at_;
    const std::size_t begin = at_;
    if (at_ < letters_.size() && letters_[at_++] == '\\' && at_ < letters_.size() &&
        is_latin(letters_[at_++])) {
      while (at_ < letters_.size() && is_latin(letters_[at_])) ++at_;
    }
    return to_utf8(std::u32string_view(letters_).substr(begin, at_ - begin));
  }

  std::string peek() {
    const std::size_t before = at_;
    std::string next = token();
    at_ = next.empty() ? at_ : before;
    return next;
  }

  bool take(std::string_view wanted) { return peek() == wanted && !token().empty(); }

  void expect(std::string_view wanted) {
    if (!take(wanted)) fail("\"{}\" is missing", wanted);
  }

  bool row_ends() {
    const std::string next = peek();
    return next.empty() || next == "}" || next == "&" || next == "\\\\" || next == "\\right" ||
           next == "\\end";
  }

  Formula row(std::string_view closing = "") {
    Formula made;
    while (!row_ends() && peek() != closing) {
      Formula base = peek() == "^" || peek() == "_" ? Formula() : item();
      Formula below;
      Formula above;
      for (std::string mark; (mark = peek()) == "^" || mark == "_";) {
        Formula& script = token() == "^" ? above : below;
        if (!script.empty()) fail("two \"{}\" on one symbol need braces", mark);
        script = item();
      }
      const bool is_degree = above.text == "∘" || (above.parts.size() == 1 && above.parts[0].text == "∘");
      if (is_degree) {
        base = Formula{.parts = {base, atom(U'°')}};
        above = Formula();
      }
      made.parts.push_back(below.empty() && above.empty() ? base
                                                          : Formula{Kind::scripts, "", {base, below, above}});
    }
    return made;
  }

  /// What stands in braces, as it was typed.
  std::string raw_argument() {
    expect("{");
    const std::size_t end = letters_.find('}', at_);
    if (end == letters_.npos) fail("\"}}\" is missing");
    const std::size_t begin = std::exchange(at_, end + 1);
    return to_utf8(std::u32string_view(letters_).substr(begin, end - begin));
  }

  Formula bracket() { return take(".") ? Formula{Kind::symbol} : item(); }

  Formula matrix() {
    const std::string name = raw_argument();
    static const std::map<std::string, std::pair<std::string, std::string>> brackets{
        {"matrix", {"", ""}}, {"bmatrix", {"[", "]"}}, {"pmatrix", {"(", ")"}}, {"vmatrix", {"|", "|"}}};
    if (!brackets.contains(name)) fail("unknown environment \"{}\"", name);
    Formula made{Kind::matrix};
    do {
      Formula& cells = made.parts.emplace_back();
      do cells.parts.push_back(row());
      while (take("&"));
    } while (take("\\\\") && peek() != "\\end");
    expect("\\end");
    if (raw_argument() != name) fail("\\end{{{}}} is missing", name);
    return {Kind::fenced,
            "",
            {{Kind::symbol, brackets.at(name).first}, made, {Kind::symbol, brackets.at(name).second}}};
  }

  Formula styled(std::optional<bool> bold, std::optional<bool> italic) {
    Formula made = item();
    restyle(made, bold, italic);
    return made;
  }

  Formula command(const std::string& name) {
    static const std::map<std::string, double> spaces{{",", 0.17},  {":", 0.22}, {";", 0.28}, {" ", 0.28},
                                                      {"!", -0.17}, {"quad", 1}, {"qquad", 2}};
    if (const auto letter = character_named(name)) return atom(*letter);
    if (function_names.find(" " + name + " ") != std::string_view::npos) return {Kind::function, name};
    if (spaces.contains(name)) return {.kind = Kind::space, .width = spaces.at(name)};
    if (name == "frac" || name == "dfrac" || name == "tfrac") return {Kind::fraction, "", {item(), item()}};
    if (name == "sqrt") {
      const bool indexed = take("[");
      const Formula index = indexed ? row("]") : Formula();
      if (indexed) expect("]");
      return {Kind::root, "", {item(), index}};
    }
    if (name == "left") {
      Formula made{Kind::fenced, "", {bracket(), row()}};
      expect("\\right");
      made.parts.push_back(bracket());
      return made;
    }
    if (name == "norm") return {Kind::fenced, "", {atom(U'‖'), item(), atom(U'‖')}};
    if (name == "begin") return matrix();
    if (name == "text" || name == "textbf" || name == "textit")
      return {
          .kind = Kind::symbol, .text = raw_argument(), .bold = name == "textbf", .italic = name == "textit"};
    if (name == "operatorname") return {Kind::function, raw_argument()};
    if (name == "mathbf") return styled(true, false);
    if (name == "boldsymbol" || name == "bm") return styled(true, std::nullopt);
    if (name == "mathrm" || name == "mathsf") return styled(std::nullopt, false);
    if (name == "mathit") return styled(std::nullopt, true);
    if (name == "mathbb") {
      if (!take("R") && raw_argument() != "R") fail("\\mathbb has only R");
      return atom(U'ℝ');
    }
    for (const std::string_view accent : {"hat", "bar", "overline", "dot", "ddot", "vec", "tilde"}) {
      if (name == accent) return {Kind::accent, name == "overline" ? "bar" : name, {item()}};
    }
    fail("unknown command \\{}", name);
  }

  Formula item() {
    constexpr int deepest = 24;
    if (row_ends()) fail("something is missing {}", peek().empty() ? "at the end" : "before " + peek());
    if (++depth_ > deepest) fail("it is nested deeper than the limit of {}", deepest);
    const std::string first = token();
    Formula made = first == "{"       ? row()
                   : first == "~"     ? command(" ")
                   : first[0] == '\\' ? command(first.substr(1))
                                      : atom(code_points(first)[0]);
    if (first == "{") expect("}");
    --depth_;
    return made;
  }

  std::u32string letters_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

Formula parse_tex(std::string_view source) { return TexParser(source).whole(); }

}  // namespace base
